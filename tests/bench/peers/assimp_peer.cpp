// Usage: assimp_peer FILE
// Imports a model with no post-processing, and prints how long that took and what it held, as JSON.
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <span>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: assimp_peer FILE\n";
        return 2;
    }
    Assimp::Importer importer;
    const auto start = std::chrono::steady_clock::now();
    const aiScene* scene = importer.ReadFile(argv[1], 0);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    if (!scene) {
        std::cerr << argv[1] << ": " << importer.GetErrorString() << '\n';
        return 2;
    }

    std::uint64_t vertices = 0;
    std::uint64_t faces = 0;
    for (const aiMesh* mesh : std::span{scene->mMeshes, scene->mNumMeshes}) {
        vertices += mesh->mNumVertices;
        faces += mesh->mNumFaces;
    }
    std::cout << R"({"seconds": )" << seconds.count() << R"(, "vertices": )" << vertices << R"(, "faces": )" << faces
              << "}\n";
}
