xof 0303txt 0032
Frame A { { Tri } Frame B { { <0-1> } } } # comment
Mesh Tri { <0-1> 4; 0;0;0;, 2;1;0;, 4;0;0;, 2;4;0;; 1; 4;0,1,2,3;; }
Frame C { { B } Mesh { 1; 1.#INF;0;0;; 0; FVFData { 66; 1; -1; } } }
