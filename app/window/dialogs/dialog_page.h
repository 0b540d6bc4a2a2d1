#pragma once

#include "app/window/session/form.h"
#include "app/window/session/session.h"

#include <QPointer>
#include <QSize>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

namespace rowsmith::ui {

/// All that FormDialog.qml can show. What is left empty takes no room.
struct DialogView {
    enum class Pick { File, FileOrFolder, NewFile };

    QString title;
    QString subtitle;
    QSize size{560, 0};       ///< A height of 0 fits the form.
    QList<QVariantMap> items; ///< A list at the left, of which one is chosen.
    FormLines form;
    QList<QVariantMap> entries;      ///< A list of any length beneath the form.
    std::optional<QString> code;     ///< Shown beneath the form.
    QString picture;                 ///< The URL of an image, in place of code.
    QString page;                    ///< Rich text, in place of code. Never a user's text unescaped.
    bool aside = false;              ///< The action is not what the dialog is for, so closing is the main choice.
    QString action;                  ///< The main button. With none, the dialog can only be closed.
    std::function<void()> act;       ///< May throw InputError.
    std::function<void(int)> toggle; ///< For the entries that have a "checked".

    void item(const QString& icon, const QString& title, const QString& detail = {});
    /// `tone` is one of Theme::tones.
    void entry(const QString& icon, const QString& tone, const QString& title, const QString& text,
               const QString& badge = {});
    // The handlers of these lines write to what they are given, which must outlive them.
    void text(const QString& label, std::string& value, const QString& placeholder);
    /// A path to type or to browse for.
    void file(const QString& label, std::filesystem::path& path, const QString& hint, Pick pick = Pick::File);
    /// A number within bounds, which may be typed as "2.5M". With a `placeholder` it may be left empty.
    void quantity(const QString& label, std::optional<double> value, double lowest, double highest,
                  const std::function<void(std::optional<double>)>& set, const QString& placeholder = {});
};

/// What a page may ask of the dialog that shows it.
class DialogFrame {
public:
    virtual ~DialogFrame() = default;

    /// Describes the page afresh. That also happens after each input and each change of the project.
    virtual void redraw() = 0;
    virtual void finish() = 0;
    /// For the page's own work. The dialog shows its progress and its failure, and ends it on closing.
    virtual Worker& worker() = 0;
};

/// One dialog's state and behaviour. To add one, list it in pages.cpp and call Session::openForm.
class DialogPage {
public:
    DialogPage(Session& session, DialogFrame& frame) : session_(session), frame_(frame) {}
    virtual ~DialogPage() = default;

    virtual void describe(DialogView& view) = 0;

    int chosen = 0; ///< Among DialogView::items.

protected:
    Session& session() const { return session_; }
    DialogFrame& frame() const { return frame_; }
    Document& document() const { return *session_.document(); }
    const Project& project() const { return document().project(); }

    /// As Worker::start, and then the page is described afresh.
    template <typename Work, typename Done>
    void run(Work work, Done done) {
        frame_.worker().start(std::move(work), [this, done = std::move(done)](auto&& result) {
            done(std::forward<decltype(result)>(result));
            frame_.redraw();
        });
    }

    /// The same as a job of the session, behind its progress bar: for work that changes something outside.
    template <typename Work, typename Done>
    void await(const QString& title, Work work, Done done) {
        session_.runJob(title, std::move(work),
                        [this, open = QPointer(&frame_.worker()), done = std::move(done)](auto&& result) {
                            if (!open)
                                return;
                            done(std::forward<decltype(result)>(result));
                            frame_.redraw();
                        });
    }

    /// Makes `changed` the project, as one step of undo.
    void adopt(const QString& label, const Project& changed) const;

private:
    Session& session_;
    DialogFrame& frame_;
};

using PageMaker = std::unique_ptr<DialogPage>(Session& session, DialogFrame& frame);

} // namespace rowsmith::ui
