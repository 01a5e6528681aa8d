// The least that any reader of a capture must do: read each Snappy chunk and unpack it, on one thread.
// Usage: snappy_peer CAPTURE. Prints the unpacked size as JSON.
#include <snappy.h>

#include <cstdint>
#include <fstream>
#include <iostream>
#include <vector>

int main(int argc, char** argv) {
    std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
    if (file.get() != 'a' || file.get() != 't') {
        std::cerr << "usage: snappy_peer CAPTURE, where the capture is in apitrace's Snappy form\n";
        return 2;
    }
    std::vector<char> packed;
    std::vector<char> unpacked;
    std::uint64_t total = 0;
    for (std::uint32_t length = 0; file.read(reinterpret_cast<char*>(&length), sizeof length);) {
        if (packed.size() < length) packed.resize(length);
        std::size_t size = 0;
        const bool readable =
            file.read(packed.data(), length) && snappy::GetUncompressedLength(packed.data(), length, &size);
        if (unpacked.size() < size) unpacked.resize(size);
        if (!readable || !snappy::RawUncompress(packed.data(), length, unpacked.data())) {
            std::cerr << "the capture is damaged\n";
            return 2;
        }
        total += size;
    }
    std::cout << "{\"unpacked_bytes\": " << total << "}\n";
}
