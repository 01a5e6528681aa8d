"""The formulas of docs/pipeline.md for one vertex, in double precision and as literally as they are written there."""

import math

IDENTITY = [[float(row == column) for column in range(4)] for row in range(4)]
COLOR_KEYS = {1: "diffuse", 2: "specular"}


class IllConditioned(Exception):
    """The vertex is so near a jump in the formulas that rounding may rightly put it on either side."""


def away_from(value, edge, margin=2e-3):
    if abs(value - edge) < margin:
        raise IllConditioned
    return value


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def mix(*terms):
    """The sum of weight * vector."""
    return [sum(weight * vector[i] for weight, vector in terms) for i in range(len(terms[0][1]))]


def unit(v):
    size = math.hypot(*v)
    return [x / away_from(size, 0, 0.05) for x in v] if size else v


def times(row, matrix):
    return [dot(row, column) for column in zip(*matrix)]


def inverse(matrix):
    rows = [list(row) + unit_row for row, unit_row in zip(matrix, IDENTITY)]
    for i in range(4):
        rows[i:] = sorted(rows[i:], key=lambda row: -abs(row[i]))
        rows[i] = [x / rows[i][i] for x in rows[i]]
        rows = [row if row is rows[i] else mix((1, row), (-row[i], rows[i])) for row in rows]
    return [row[4:] for row in rows]


def unpack(color):
    return [(int(color, 16) >> shift & 255) / 255 for shift in (16, 8, 0, 24)]


def blend_terms(vertex, render):
    """(weight, matrix number) pairs."""
    count = {1: 1, 2: 2, 3: 3, 256: 0}.get(render["VERTEXBLEND"])
    if count is None or (count > 0 and "blend_weights" not in vertex):
        return [(1, 0)]
    weights = (vertex.get("blend_weights", []) + [0, 0, 0])[:count]
    numbers = vertex.get("blend_indices", range(4)) if render["INDEXEDVERTEXBLENDENABLE"] else range(4)
    return list(zip(weights + [1 - sum(weights)], numbers))


class Vertex:
    def __init__(self, source, state):
        self.source, self.state, self.render = source, state, state["render_states"]
        view = state["transforms"]["view"]
        p, n = source["position"], source.get("normal", [0, 0, 0])
        if self.render["VERTEXBLEND"] == 255:
            t = self.render["TWEENFACTOR"]
            p, n = mix((1 - t, p), (t, source.get("position1", p))), mix((1 - t, n), (t, source.get("normal1", n)))
        terms = [(b, state["transforms"].get(f"world{m}", IDENTITY)) for b, m in blend_terms(source, self.render)]
        self.world = mix(*((b, times(p + [1], matrix)) for b, matrix in terms))
        camera = times(self.world, view)
        self.clip = times(camera, state["transforms"]["projection"])
        self.P = camera[:3]
        inverses = [(b, inverse([times(row, view) for row in matrix])) for b, matrix in terms]
        self.N = mix(*((b, [dot(n, row) for row in rows[:3]]) for b, rows in inverses))
        if self.render["NORMALIZENORMALS"]:
            self.N = unit(self.N)
        self.E = mix((-1, unit(self.P))) if self.render["LOCALVIEWER"] else [0, 0, -1]

    def clip_code(self):
        if not self.render["CLIPPING"]:
            return 0
        x, y, z, w = self.clip
        distances = [w + x, w - x, w - y, w + y, z, w - z]
        for i, plane in enumerate(self.state["clip_planes"]):
            distances.append(dot(self.world, plane) if self.render["CLIPPLANEENABLE"] >> i & 1 else 1)
        return sum(1 << bit for bit, distance in enumerate(distances) if away_from(distance, 0) < 0)

    def position(self):
        if self.clip_code() & 0x3F:
            return self.clip
        x, y, z, w = self.clip
        port, rhw = self.state["viewport"], 1 / away_from(w, 0, 0.5)
        return [
            port["x"] + (1 + x * rhw) * port["width"] / 2,
            port["y"] + (1 - y * rhw) * port["height"] / 2,
            port["min_z"] + z * rhw * (port["max_z"] - port["min_z"]),
            rhw,
        ]

    def material(self, name):
        key = COLOR_KEYS.get(self.render[f"{name.upper()}MATERIALSOURCE"])
        if self.render["COLORVERTEX"] and key in self.source:
            return unpack(self.source[key])
        return self.state["material"][name]

    def incidence(self, light):
        """L and A."""
        view = self.state["transforms"]["view"]
        D = unit(times(light["direction"] + [0], view)[:3])
        if light["type"] == 3:
            return mix((-1, D)), 1
        offset = mix((1, times(light["position"] + [1], view)[:3]), (-1, self.P))
        L, d = unit(offset), away_from(math.hypot(*offset), light["range"])
        A = 0 if d > light["range"] else 1 / dot([light[f"attenuation{i}"] for i in range(3)], [1, d, d * d])
        if light["type"] == 2:
            inner, outer = math.cos(light["theta"] / 2), math.cos(light["phi"] / 2)
            rho = away_from(-dot(L, D), outer)
            A *= 1 if rho > inner else 0 if rho <= outer else ((rho - outer) / (inner - outer)) ** light["falloff"]
        return L, A

    def lit_colors(self):
        ambient, diffuse, specular = unpack(self.render["AMBIENT"])[:3], [0] * 3, [0] * 3
        for light in filter(lambda light: light["enabled"], self.state["lights"]):
            L, A = self.incidence(light)
            ambient = mix((1, ambient), (A, light["ambient"]))
            if any(self.N) and away_from(dot(self.N, L), 0) > 0:
                diffuse = mix((1, diffuse), (A * dot(self.N, L), light["diffuse"]))
                n_dot_h = away_from(dot(self.N, unit(mix((1, L), (1, self.E)))), 0)
                if n_dot_h > 0:
                    specular = mix((1, specular), (A * n_dot_h ** self.state["material"]["power"], light["specular"]))
        Md, Ms, Ma, Me = map(self.material, ("diffuse", "specular", "ambient", "emissive"))
        return (
            [Me[i] + Ma[i] * ambient[i] + Md[i] * diffuse[i] for i in range(3)] + [Md[3]],
            [Ms[i] * specular[i] for i in range(3)] + [Ms[3]],
        )

    def fog_factor(self):
        d = math.hypot(*self.P) if self.render["RANGEFOGENABLE"] else abs(self.P[2])
        start, end, density = (self.render[f"FOG{name}"] for name in ("START", "END", "DENSITY"))
        by_mode = {1: math.exp(-density * d), 2: math.exp(-((density * d) ** 2)), 3: (end - d) / (end - start)}
        return by_mode[self.render["FOGVERTEXMODE"]]

    def colors(self):
        """Those that the derived FVF has."""
        given = {key: unpack(self.source[key]) for key in COLOR_KEYS.values() if key in self.source}
        colors = dict(given)
        if self.render["LIGHTING"]:
            diffuse, specular = self.lit_colors()
            colors = {"diffuse": diffuse, **({"specular": specular} if self.render["SPECULARENABLE"] else {})}
        if self.render["FOGVERTEXMODE"]:
            colors["specular"] = {**given, **colors}.get("specular", [0] * 4)[:3] + [self.fog_factor()]
        return colors

    def stage_coordinates(self, number):
        """What the stage samples with."""
        stage = self.state["texture_stages"][number]
        texgen, input_set = divmod(stage["TEXCOORDINDEX"], 0x10000)
        R = mix((2 * dot(self.E, self.N), self.N), (-1, self.E))
        if texgen == 4:
            s = unit(mix((1, R), (-1, [0, 0, 1])))
            coordinates = [s[0] / 2 + 0.5, s[1] / 2 + 0.5, 0]
        else:
            coordinates = [self.source.get(f"texcoord{input_set}"), self.N, self.P, R][texgen]
        count = stage["TEXTURETRANSFORMFLAGS"] & 0xFF
        if count == 0:
            return coordinates
        padded = (coordinates + [1, 0, 0])[:4] if coordinates else [0] * 4
        return times(padded, self.state["transforms"][f"texture{number}"])[:count]

    def point_size(self):
        d, size = math.hypot(*self.P), self.source.get("psize", self.render["POINTSIZE"])
        divisor = math.sqrt(dot([self.render[f"POINTSCALE_{name}"] for name in "ABC"], [1, d, d * d]))
        scaled = self.state["viewport"]["height"] * size / divisor
        return min(max(scaled, self.render["POINTSIZE_MIN"]), self.render["POINTSIZE_MAX"])
