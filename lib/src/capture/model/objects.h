// The COM objects that belong to a device. One lives as long as the program, a binding or a state block holds it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "capture/model/contents.h"
#include "capture/model/d3d9.h"
#include "capture/model/uses.h"
#include "capture/reader/call.h"
#include "vbproc/vertex_layout.h"

namespace vbproc::capture {

enum class Kind : std::uint8_t {
    vertex_buffer,
    index_buffer,
    texture,
    cube_texture,
    volume_texture,
    surface,
    volume,
    declaration,
    shader,
    state_block,
    query,
    swap_chain,
    device,
    factory,
    other,
};

/// "vertex buffer".
[[nodiscard]] std::string_view to_string(Kind kind);

/// An object's reference count and history. A texture shares it with its levels, and it outlasts them all.
struct Lifetime {
    CallRecord origin;              ///< The call that created the object, or else the first to show it.
    std::uint32_t references = 0;   ///< The program's own.
    std::uint64_t taken_at = 0;     ///< The call that last raised the count from 0...
    std::uint64_t released_at = 0;  ///< ...and the one that last brought it to 0.
    std::uint64_t counted_at = 0;   ///< The first call to begin after the latest Release returned.

    /// Releases on two threads may return in either order, but the counts that they give only fall.
    [[nodiscard]] bool is_overtaken(const CallRecord& release) const {
        return release.number < counted_at && release.status() > references;
    }
};

struct Device;

struct Object {
    static constexpr bool is(Kind) { return true; }
    virtual ~Object() = default;

    Kind kind = Kind::other;
    /// False for one whose creation is not in the capture. Nothing is known of it, so no rule applies to it.
    bool described = true;
    std::shared_ptr<Lifetime> lifetime;
    std::weak_ptr<Device> device;
    const Object* texture = nullptr;  ///< For a level, the texture that owns it.

    [[nodiscard]] const Object& whole() const { return texture ? *texture : *this; }
};

/// Null unless the object is a T.
template <class T>
[[nodiscard]] std::shared_ptr<T> as(std::shared_ptr<Object> object) {
    return object && T::is(object->kind) ? std::static_pointer_cast<T>(std::move(object)) : nullptr;
}

/// What a Create call asks for.
struct Description {
    std::uint32_t usage = 0;
    Pool pool = Pool::default_pool;
    std::uint32_t format = 0;
    std::uint32_t length = 0;  ///< Of a buffer, in bytes.
    Fvf fvf;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t multisample = 0;
    bool lockable = false;  ///< Of a render target surface.

    /// Whether any of these usages is set.
    [[nodiscard]] bool has(std::uint32_t usages) const { return (usage & usages) != 0; }
};

struct Resource : Object, Description {
    static constexpr bool is(Kind kind) { return kind <= Kind::volume; }
};

/// A texture, a surface or a volume. Its pixels are not kept.
struct Image : Resource {
    static constexpr bool is(Kind kind) { return kind >= Kind::texture && kind <= Kind::volume; }

    std::uint32_t open_locks = 0;
    std::map<std::uint64_t, std::unique_ptr<Image>> levels;

    /// Made when first asked for.
    [[nodiscard]] Image& level(std::uint32_t face, std::uint32_t number);
};

struct Lock {
    CallRecord call;
    std::uint32_t flags = 0;
    Range asked;            ///< May pass the buffer's end...
    Range range;            ///< ...which this does not.
    bool recorded = false;  ///< The capture has shown what the range held at an Unlock.

    [[nodiscard]] bool has(std::uint32_t any_of) const { return (flags & any_of) != 0; }
    [[nodiscard]] bool writes() const { return !has(lock_flag::read_only); }
};

/// A vertex or index buffer.
struct DataBuffer : Resource {
    static constexpr bool is(Kind kind) { return kind <= Kind::index_buffer; }

    Contents contents;
    std::optional<std::uint64_t> discarded_at;
    Uses uses;
    RememberedScans scans;  ///< Until the contents change.

    std::uint32_t open_locks = 0;
    Lock lock;                            ///< The latest; of nested locks, a capture records no other.
    Range outer_writes;                   ///< What the earlier open locks may write.
    std::uint64_t locked_at_call = 0;     ///< The outermost open lock...
    std::uint64_t locked_at_present = 0;  ///< ...and how often the device had presented by then.
    bool drawn_since_lock = false;
    std::uint32_t rewrites = 0;  ///< Write locks that followed a draw.

    [[nodiscard]] Range bytes() const { return {0, length}; }
};

/// A vertex declaration, or the one that SetFVF makes.
struct Declaration : Object {
    static constexpr bool is(Kind kind) { return kind == Kind::declaration; }

    struct Stream {
        std::uint32_t number = 0;
        std::vector<VertexElement> elements;
        Range bytes;  ///< Of a vertex, from the first element to the end of the last.
    };

    std::optional<Fvf> fvf;
    std::vector<Stream> streams;
    bool pretransformed = false;

    void add(std::uint32_t stream_number, const VertexElement& element);
};

struct Query : Object {
    static constexpr bool is(Kind kind) { return kind == Kind::query; }

    bool event = false;
    std::uint64_t issued_at = 0;
};

struct SwapChain : Object {
    static constexpr bool is(Kind kind) { return kind == Kind::swap_chain; }

    bool additional = false;
    PresentParameters parameters;
    std::map<std::uint32_t, std::shared_ptr<Image>> back_buffers;

    /// Made when first asked for.
    [[nodiscard]] std::shared_ptr<Image> back_buffer(std::uint32_t index);
    /// A surface of the back buffers' size and multisample type.
    [[nodiscard]] std::shared_ptr<Image> make_surface(std::uint32_t usage, std::uint32_t format) const;
};

/// An IDirect3D9.
struct Factory : Object {
    static constexpr bool is(Kind kind) { return kind == Kind::factory; }

    bool extended = false;
};

/// A new object of the class that goes with `kind`.
[[nodiscard]] std::shared_ptr<Object> make_object(Kind kind, const CallRecord& origin, std::weak_ptr<Device> device);

template <class T>
[[nodiscard]] std::shared_ptr<T> make(Kind kind, const CallRecord& origin, std::weak_ptr<Device> device) {
    return std::static_pointer_cast<T>(make_object(kind, origin, std::move(device)));
}

}  // namespace vbproc::capture
