#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

/// Markup that is safe to put in a page. Text becomes Html only by being escaped.
class Html {
public:
    Html() = default;
    Html(std::string_view text);
    Html(const std::string& text) : Html(std::string_view(text)) {}
    Html(const char* text) : Html(std::string_view(text)) {}

    /// For markup of our own.
    static Html raw(std::string markup);

    Html& operator+=(const Html& more);
    friend Html operator+(Html one, const Html& other) { return one += other; }

    const std::string& markup() const { return markup_; }

private:
    std::string markup_;
};

/// `opening` is the element's name, and any attributes after it.
Html element(std::string_view opening, const Html& content);

using HtmlRows = std::vector<std::vector<Html>>;

/// A heading that starts with > is of a column of numbers, which are set to the right.
Html htmlTable(const std::vector<std::string_view>& headings, const HtmlRows& rows);

/// A whole page that needs no other file, and runs no script.
std::string htmlPage(std::string_view title, const Html& body);

} // namespace rowsmith
