#include "app/window/dialogs/server_lines.h"

#include "app/window/session/qt_text.h"

#include <QSettings>
#include <QUrl>

namespace rowsmith::ui {

ServerLines::ServerLines() {
    for (Server* server : {&solr_, &database_})
        server->url = QSettings().value(server->setting).toString();
}

void ServerLines::describe(DialogView& view, const Design& design, const std::function<void()>& changed) {
    if (!design.searchIndexes.empty())
        solr_.describe(view, changed);
    if (!design.relational.empty())
        database_.describe(view, changed);
}

OutsideAddresses ServerLines::addresses(const Design& design, const Session& session) const {
    OutsideAddresses addresses;
    if (!design.searchIndexes.empty() && !solr_.url.isEmpty())
        addresses.search = parseSolrUrl(solr_.fullUrl(session));
    if (!design.relational.empty())
        addresses.database = database_.fullUrl(session);
    return addresses;
}

void ServerLines::Server::describe(DialogView& view, const std::function<void()>& changed) {
    view.form.text(label, url.toStdString(), [this, changed](const std::string& typed) {
        url = qt(typed).trimmed();
        changed();
    });
    view.form.with("placeholder", placeholder);
    // A password is sent only while its line shows.
    if (QUrl(url).userName().isEmpty())
        password.clear();
    else
        view.form.custom("PasswordLine", label + " password", {},
                         [this](const QVariant& input) { password = input.toString(); });
}

std::string ServerLines::Server::fullUrl(const Session& session) const {
    QUrl parsed(url, QUrl::StrictMode);
    // A password may have been typed into the address, even where it does not parse as one.
    const bool plain = parsed.password().isEmpty() && url.count('@') == (parsed.userName().isEmpty() ? 0 : 1) &&
                       !url.contains("password", Qt::CaseInsensitive);
    if (plain)
        session.remember(setting, url);
    if (password.isEmpty())
        return url.toStdString();
    parsed.setPassword(password, QUrl::DecodedMode);
    return parsed.toEncoded().toStdString();
}

} // namespace rowsmith::ui
