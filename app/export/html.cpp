#include "app/export/html.h"

#include "app/export/markup.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #1d232b; background: #fff; max-width: 70rem; margin: 2rem auto; padding: 0 1.5rem }
h1 { margin-bottom: .25rem; overflow-wrap: anywhere }
h2 { margin-top: 2.5rem; padding-bottom: .25rem; border-bottom: 1px solid #c9ced6 }
h3 { margin-bottom: .25rem }
nav a { margin-right: 1rem; color: #2456c4 }
table { border-collapse: collapse; width: 100%; margin: .75rem 0; font-size: 14px }
th, td { text-align: left; vertical-align: top; padding: .35rem .6rem; border-bottom: 1px solid #e3e6ea }
th { color: #5c6673 }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
pre, code { font: 13px/1.4 ui-monospace, monospace; background: #f4f5f7; border-radius: 4px }
pre { padding: .6rem .8rem; white-space: pre-wrap; overflow-wrap: anywhere }
figure { margin: 1rem 0; overflow: auto }
figure svg { max-width: 100%; height: auto }
summary { cursor: pointer; padding: .2rem 0 }
li { margin: .25rem 0 }
.muted, .note { color: #5c6673 }
.error { color: #b3261e }
.warning { color: #93620a }
.figures { display: flex; flex-wrap: wrap; gap: .75rem; margin: 1.25rem 0 }
.figures div { background: #f4f5f7; border-radius: 8px; padding: .6rem 1rem; color: #5c6673 }
.figures b { display: block; font-size: 1.3rem; color: #1d232b }
@media print { nav { display: none } tr, figure { break-inside: avoid } }
)";

} // namespace

Html::Html(std::string_view text) : markup_(markupText(text)) {}

Html Html::raw(std::string markup) {
    Html html;
    html.markup_ = std::move(markup);
    return html;
}

Html& Html::operator+=(const Html& more) {
    markup_ += more.markup_;
    return *this;
}

Html element(std::string_view opening, const Html& content) {
    const std::string_view name = opening.substr(0, opening.find(' '));
    const bool isInline = name == "b" || name == "span" || name == "code" || name == "td" || name == "th";
    return Html::raw(fmt::format("<{}>{}</{}>{}", opening, content.markup(), name, isInline ? "" : "\n"));
}

Html htmlTable(const std::vector<std::string_view>& headings, const HtmlRows& rows) {
    Html head;
    for (const std::string_view heading : headings)
        head += heading.starts_with('>') ? element("th class=number", heading.substr(1)) : element("th", heading);
    Html body;
    for (const std::vector<Html>& row : rows) {
        Html cells;
        for (size_t i = 0; i < row.size(); ++i)
            cells += element(headings.at(i).starts_with('>') ? "td class=number" : "td", row[i]);
        body += element("tr", cells);
    }
    return element("table", element("thead", element("tr", head)) + element("tbody", body));
}

std::string htmlPage(std::string_view title, const Html& body) {
    return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>{}</style>
</head>
<body>
{}</body>
</html>
)",
                       markupText(title), style, body.markup());
}

} // namespace rowsmith
