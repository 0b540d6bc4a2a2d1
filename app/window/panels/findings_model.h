#pragma once

#include "app/window/session/row_list.h"
#include "app/window/session/view_model.h"
#include "rules/checks/fixes.h"

#include <map>

namespace rowsmith::ui {

/// The Findings page: a list in groups, and one finding with its explanation and its fixes.
class FindingsModel : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    /// Fixes are tried out only while the page shows.
    Q_PROPERTY(bool showing MEMBER showing_ WRITE setShowing NOTIFY changed)
    Q_PROPERTY(bool ready READ ready NOTIFY changed)
    /// A line for each group, and beneath an open one for each of its findings. A group of one is just its finding.
    Q_PROPERTY(rowsmith::ui::RowList* lines READ lines CONSTANT)
    Q_PROPERTY(int currentLine MEMBER currentLine_ NOTIFY changed)
    /// The current finding's words; empty if there is none.
    Q_PROPERTY(QVariantMap current MEMBER current_ NOTIFY changed)
    Q_PROPERTY(rowsmith::ui::RowList* fixes READ fixes CONSTANT)
    Q_PROPERTY(bool searching MEMBER searching_ NOTIFY changed)

public:
    explicit FindingsModel(QObject* parent = nullptr);

    RowList* lines() { return &lines_; }
    RowList* fixes() { return &fixRows_; }
    bool ready() const { return assessment_ != nullptr; }
    void setShowing(bool showing);

    /// Opens or closes a group, or makes a finding current and goes to its subject.
    Q_INVOKABLE void activate(int line);
    Q_INVOKABLE void showFinding(const QString& id);
    /// `reason` counts if the fix leaves something behind.
    Q_INVOKABLE void applyFix(int fix, const QString& reason = {});
    Q_INVOKABLE void accept(const QString& reason);
    Q_INVOKABLE void withdraw();

signals:
    void changed();

private:
    struct Line {
        int group;
        int finding; ///< -1 for the group's heading.
    };

    void refresh() override;
    void list();
    void describe();
    void findFixes();
    bool isOpen(const FindingGroup& group) const;
    const Finding* finding() const;

    bool showing_ = true;
    std::shared_ptr<const Assessment> assessment_;
    RowList lines_;
    std::vector<Line> places_;
    std::map<std::string, bool> opened_; ///< The groups that the user has opened or closed.
    std::string chosen_;                 ///< Empty while the current finding is just the first.
    std::string currentId_;
    int currentLine_ = -1;
    QVariantMap current_;
    std::vector<Fix> fixes_; ///< For the current finding of the present design.
    RowList fixRows_;
    bool searching_ = false;
    Worker fixer_;
};

} // namespace rowsmith::ui
