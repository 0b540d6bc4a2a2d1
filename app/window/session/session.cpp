#include "app/window/session/session.h"

#include <QSettings>

namespace rowsmith::ui {

Session::Session(QObject* parent) : QObject(parent) {
    connect(&job_, &Worker::failed, this,
            [this](const QString& message) { showError("Could not " + jobTitle_, message); });
    connect(&document_, &Document::refused, this, [this](const QString& reason) { notify(reason); });
    connect(&document_, &Document::replaced, this, [this] { setOutsideWanted(false); });
}

void Session::setSampleOptions(const SampleOptions& options) {
    if (std::exchange(sampleOptions_, options) != options)
        emit sampleOptionsChanged();
}

void Session::setOutsideWanted(bool wanted) {
    if (std::exchange(outsideWanted_, wanted) != wanted)
        emit outsideWantedChanged();
}

void Session::openDialog(const QString& name, const QVariantMap& properties) {
    emit dialogRequested(name, properties);
}

void Session::showFinding(const QString& id) {
    showPage("Findings");
    emit findingRequested(id);
}

void Session::showError(const QString& title, const QString& message) {
    openDialog("ErrorDialog", {{"title", title}, {"message", message}});
}

void Session::notify(const QString& text, const QString& button, const QString& dialog) {
    emit notified(text, button, dialog);
}

void Session::remember(const QString& name, const QVariant& value) const {
    QSettings().setValue(name, value);
}

double Session::recall(const QString& name, double otherwise) const {
    return QSettings().value(name, otherwise).toDouble();
}

} // namespace rowsmith::ui
