#pragma once

#include "app/window/costs/page_model.h"
#include "app/window/look/theme.h"

#include <QQuickTextDocument>

namespace rowsmith::ui {

/// One statement as the application code that does the same: its method in the exported Java class.
class CodeModel : public rowsmith::ui::PageModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(int statement MEMBER statement_ NOTIFY wanted)
    Q_PROPERTY(QString sql MEMBER sql_ NOTIFY changed)
    Q_PROPERTY(QString java MEMBER java_ NOTIFY changed)
    /// What the method leaves to the application, or why there is none.
    Q_PROPERTY(QString gap MEMBER gap_ NOTIFY changed)

public:
    using PageModel::PageModel;

    /// Keeps the Java in the editor coloured.
    Q_INVOKABLE void colour(QQuickTextDocument* editor, rowsmith::ui::Theme* theme) const;

private:
    void update(const std::shared_ptr<const Assessment>& assessment) override;

    int statement_ = -1;
    std::pair<std::shared_ptr<const Assessment>, int> request_;
    QString sql_;
    QString java_;
    QString gap_;
};

} // namespace rowsmith::ui
