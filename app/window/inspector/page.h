#pragma once

#include "app/window/session/form.h"
#include "app/window/session/session.h"

#include <functional>

// The inspector's pages. Each describes the selection as lines of a form, whose handlers outlive the Page.

namespace rowsmith::ui {

/// Edits the design for a handler.
class Editor {
public:
    explicit Editor(Session& session) : session_(&session) {}

    Session& session() const { return *session_; }
    /// Refuses, with the reason, a change that would leave part of the design unusable.
    bool design(const QString& label, const std::function<void(Design&, const Layout&)>& change) const;
    bool htable(const QString& label, int index, const std::function<void(HTable&)>& change) const;
    /// A handler that selects and reveals the subject.
    std::function<void()> goTo(const Subject& subject) const;

private:
    Session* session_;
};

struct Page {
    Editor edit;
    const Document& document;
    const Layout& layout;
    const Subject subject;
    /// Adds a fold and says whether it is open.
    std::function<bool(FormLines&, const QString& label)> fold;
    /// Rows of sample keys for the selected HTable; empty until they are worked out.
    QVariantList sampleKeys;

    QString icon;
    QString kind;
    QString title;
    FormLines lines;
};

void describeDesign(Page& page);
void describeTables(Page& page);
void describeColumn(Page& page);
void describeRelationship(Page& page);
void describeStatement(Page& page);
void describeHTable(Page& page);
void describeFamily(Page& page);
void describeMember(Page& page);
void describeSearchIndex(Page& page);
void describeRelational(Page& page);

/// The editor of an HTable's row key, or of a child's own key.
void addKeyEditor(Page& page, NodeRef node);

/// A choice among the encodings that can serve the column, and the width if the chosen one has any.
void addEncodingLines(FormLines& lines, const QString& label, const Column& column, Encoding encoding, int width,
                      const std::function<void(Encoding, int width)>& set);

/// Links to the errors and warnings that pass the test, and to the statements that touch the selection.
void addFindingLinks(Page& page, const std::function<bool(const Subject&)>& isAbout);
void addStatementLinks(Page& page);

/// The marker, keepNulls and keepUnmatched switches of an HTable or a Member.
template <typename Owner>
void addSafeguards(FormLines& lines, const Owner& owner,
                   const std::function<void(const QString&, bool Owner::*, bool)>& set) {
    const auto add = [&](const QString& label, bool Owner::* field, const char* hint) {
        lines.toggle(label, owner.*field,
                     [=](bool on) { set((on ? "turn on: " : "turn off: ") + label.toLower(), field, on); });
        lines.with("hint", hint);
    };
    add("Keep rows that have no value", &Owner::marker, "HBase has no empty rows, so such a row gets a marker cell.");
    add("Keep NULL apart from empty", &Owner::keepNulls,
        "Otherwise NULL in a key reads back as an empty text or a zero.");
    add("Keep rows that have no parent", &Owner::keepUnmatched,
        "A child whose foreign key is NULL gets a row of its own.");
}

} // namespace rowsmith::ui
