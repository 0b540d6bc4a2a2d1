#pragma once

#include "app/window/session/view_model.h"

namespace rowsmith::ui {

/// The project's named designs.
class DesignsModel : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QStringList names MEMBER names_ NOTIFY changed)
    Q_PROPERTY(int current MEMBER current_ NOTIFY changed)

public:
    using ViewModel::ViewModel;

    Q_INVOKABLE void choose(int design);
    Q_INVOKABLE void duplicate();
    Q_INVOKABLE void addEmpty();
    /// "mirror", "single" or "merge". It never replaces a design.
    Q_INVOKABLE void addByStrategy(const QString& strategy);
    /// Why the current design cannot have this name; empty if it can.
    Q_INVOKABLE QString nameProblem(const QString& name) const;
    Q_INVOKABLE void rename(const QString& name);
    Q_INVOKABLE void remove();

signals:
    void changed();

private:
    void refresh() override;
    void add(Design design);

    QStringList names_;
    int current_ = 0;
};

} // namespace rowsmith::ui
