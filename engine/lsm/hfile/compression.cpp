#include "engine/lsm/hfile/compression.h"

#include "engine/lsm/error.h"

#include <lz4.h>
#include <snappy.h>
#define ZLIB_CONST
#include <zlib.h>

#include <cstdint>
#include <new>

namespace rowsmith::lsm {
namespace {

constexpr int gzipWindow = MAX_WBITS + 16;
/// Hadoop decompresses each piece into a buffer of 256 KiB, which must also hold the piece compressed.
constexpr std::size_t largestPiece = 200'000;

void require(bool holds) {
    if (!holds)
        throw CorruptionError("a block does not decompress");
}

void attach(z_stream& stream, std::string_view in, char* out, std::size_t room) {
    stream.next_in = reinterpret_cast<const Bytef*>(in.data());
    stream.avail_in = in.size();
    stream.next_out = reinterpret_cast<Bytef*>(out);
    stream.avail_out = room;
}

void gzip(std::string_view payload, Buffer& out) {
    const std::size_t bound = compressBound(payload.size()) + 32;
    char* to = out.room(bound);
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzipWindow, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    attach(stream, payload, to, bound);
    const int status = deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    if (status != Z_STREAM_END)
        throw Error("a block does not compress");
    out.setEnd(to + stream.total_out);
}

void gunzip(std::string_view stored, char* to, std::size_t size) {
    z_stream stream{};
    if (inflateInit2(&stream, gzipWindow) != Z_OK)
        throw std::bad_alloc();
    attach(stream, stored, to, size);
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    require(status == Z_STREAM_END && stream.total_out == size);
}

void compressPiece(Compression codec, std::string_view piece, Buffer& out) {
    const int lz4Bound = LZ4_compressBound(static_cast<int>(piece.size()));
    char* to = out.room(4 + std::max<std::size_t>(snappy::MaxCompressedLength(piece.size()), lz4Bound));
    std::size_t size = 0;
    if (codec == Compression::Snappy)
        snappy::RawCompress(piece.data(), piece.size(), to + 4, &size);
    else
        size = LZ4_compress_default(piece.data(), to + 4, static_cast<int>(piece.size()), lz4Bound);
    out.setEnd(storeBig(to, static_cast<std::uint32_t>(size)) + size);
}

std::size_t decompressPiece(Compression codec, std::string_view piece, char* to, std::size_t room) {
    if (codec == Compression::Snappy) {
        std::size_t size = 0;
        require(snappy::GetUncompressedLength(piece.data(), piece.size(), &size) && size <= room &&
                snappy::RawUncompress(piece.data(), piece.size(), to));
        return size;
    }
    const int size = LZ4_decompress_safe(piece.data(), to, static_cast<int>(piece.size()), static_cast<int>(room));
    require(size >= 0);
    return size;
}

} // namespace

void compress(Compression codec, std::string_view payload, Buffer& out) {
    if (codec == Compression::None) {
        out.bytes(payload);
    } else if (codec == Compression::Gz) {
        gzip(payload, out);
    } else {
        out.big(static_cast<std::uint32_t>(payload.size()));
        for (std::size_t at = 0; at < payload.size(); at += largestPiece)
            compressPiece(codec, payload.substr(at, largestPiece), out);
    }
}

std::string_view decompress(Compression codec, std::string_view stored, std::size_t size, Buffer& room) {
    if (codec == Compression::None) {
        require(stored.size() == size);
        return stored;
    }
    if (size == 0)
        return {};
    room.clear();
    char* const start = room.room(size);
    if (codec == Compression::Gz) {
        gunzip(stored, start, size);
    } else {
        Parser parser(stored);
        for (std::size_t done = 0; done < size;) {
            const std::size_t groupEnd = done + parser.big<std::uint32_t>();
            require(groupEnd <= size);
            while (done < groupEnd)
                done +=
                    decompressPiece(codec, parser.bytes(parser.big<std::uint32_t>()), start + done, groupEnd - done);
        }
    }
    room.setEnd(start + size);
    return room.view();
}

} // namespace rowsmith::lsm
