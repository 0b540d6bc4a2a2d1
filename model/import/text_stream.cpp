#include "model/import/text_stream.h"

#include <QStringDecoder>
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <utility>

namespace rowsmith {
namespace {

constexpr size_t chunkBytes = 1 << 20;
constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

int64_t countLines(std::string_view text) {
    int64_t lines = 0;
    for (size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at)
        ++lines;
    return lines;
}

} // namespace

class TextStream::File {
public:
    explicit File(const Input& input) : input_(input), handle_(nullptr, gzclose) {
        std::error_code error;
        size_ = static_cast<double>(std::filesystem::file_size(input.file, error));
        if (error)
            throw InputError(input.name(),
                             error == std::errc::not_supported ? "it is not a regular file" : error.message());
        handle_.reset(gzopen(input.file.c_str(), "rbe"));
        if (!handle_)
            throw InputError(input.name(), std::strerror(errno));
    }

    double fraction() const { return size_ > 0 ? static_cast<double>(gzoffset(handle_.get())) / size_ : 1; }

    /// Appends about `wanted` bytes; false once the file has ended.
    bool read(std::string& buffer, size_t wanted) {
        const size_t start = buffer.size();
        buffer.resize(start + wanted);
        const int count = gzread(handle_.get(), buffer.data() + start, static_cast<unsigned>(wanted));
        int status = Z_OK;
        gzerror(handle_.get(), &status);
        if (status != Z_OK)
            throw InputError(input_.name(),
                             status == Z_ERRNO ? std::strerror(errno) : "the gzip data is damaged or cut short");
        buffer.resize(start + count);
        if (first_)
            chooseDecoder(buffer);
        if (decoder_) {
            const QString text = (*decoder_)(QByteArrayView(buffer.data() + start, std::ssize(buffer) - start));
            if (decoder_->hasError())
                throw InputError(input_.name(), fmt::format("it is not valid {} text", decoder_->name()));
            buffer.resize(start);
            buffer += text.toStdString();
        }
        if (std::exchange(first_, false))
            returnsEndLines_ = buffer.find('\n') == std::string::npos;
        if (returnsEndLines_)
            std::replace(buffer.begin() + static_cast<ptrdiff_t>(start), buffer.end(), '\r', '\n');
        return static_cast<size_t>(count) == wanted;
    }

private:
    void chooseDecoder(std::string& head) {
        if (head.starts_with(utf8Mark))
            head.erase(0, utf8Mark.size());
        else if (const auto marked = QStringConverter::encodingForData({head.data(), std::ssize(head)}))
            decoder_.emplace(*marked);
        else if (!input_.encoding.empty())
            decoder_.emplace(input_.encoding.c_str());
        if (decoder_ && !decoder_->isValid())
            throw InputError(fmt::format("There is no encoding called {}. Try windows-1252", input_.encoding));
    }

    const Input& input_;
    std::unique_ptr<gzFile_s, int (*)(gzFile)> handle_;
    double size_ = 0;
    std::optional<QStringDecoder> decoder_;
    bool first_ = true;
    bool returnsEndLines_ = false; ///< As in Excel's CSV for Macintosh.
};

TextStream::TextStream(Input input, Progress progress, std::string stage)
    : input_(std::move(input)), progress_(std::move(progress)), stage_(std::move(stage)) {
    if (input_.file.empty()) {
        window_ = input_.text.substr(input_.text.starts_with(utf8Mark) ? utf8Mark.size() : 0);
        complete_ = true;
    } else {
        file_ = std::make_unique<File>(input_);
        window_ = buffer_;
        more();
    }
}

TextStream::~TextStream() = default;

bool TextStream::more() {
    if (complete_)
        return false;
    if (rest().size() >= mostPieceBytes) {
        throw InputError(input_.place(line()),
                         fmt::format("what starts here is longer than {} MiB, the limit. Is a quote left open?",
                                     mostPieceBytes >> 20));
    }
    line();
    buffer_.erase(0, start_);
    start_ = counted_ = 0;
    // Doubling keeps the cost linear for a reader that starts its piece again.
    complete_ = !file_->read(
        buffer_, std::clamp(std::min(buffer_.size(), mostPieceBytes - buffer_.size()), chunkBytes, mostPieceBytes));
    window_ = buffer_;
    progress_.report(stage_, file_->fraction());
    return true;
}

std::optional<std::string_view> TextStream::readLine() {
    size_t end = rest().find('\n');
    while (end == std::string_view::npos && more())
        end = rest().find('\n');
    if (rest().empty())
        return std::nullopt;
    std::string_view text = rest().substr(0, end);
    pass(std::min(text.size() + 1, rest().size()));
    if (text.ends_with('\r'))
        text.remove_suffix(1);
    return text;
}

int TextStream::lineAt(const char* byte) {
    const size_t offset = byte - window_.data();
    if (offset >= counted_)
        line_ += countLines(window_.substr(counted_, offset - counted_));
    else
        line_ -= countLines(window_.substr(offset, counted_ - offset));
    counted_ = offset;
    return static_cast<int>(std::min<int64_t>(line_, INT_MAX));
}

std::string headOf(const Input& input) {
    return std::string(TextStream(input).rest().substr(0, chunkBytes));
}

std::optional<std::string> recode(std::string_view bytes, const std::string& encoding) {
    // Opening a converter costs far more than using it.
    thread_local std::pair<std::string, QStringDecoder> last;
    if (last.first != encoding)
        last = {encoding, QStringDecoder(encoding.c_str(), QStringConverter::Flag::Stateless)};
    QStringDecoder& decoder = last.second;
    if (!decoder.isValid())
        return std::nullopt;
    const QString text = decoder(QByteArrayView(bytes));
    if (!decoder.hasError())
        return text.toStdString();
    last.first.clear();
    return std::nullopt;
}

} // namespace rowsmith
