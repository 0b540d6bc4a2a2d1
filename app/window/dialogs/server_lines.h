#pragma once

#include "app/window/dialogs/dialog_page.h"
#include "engine/remote/outside_servers.h"

#include <functional>

namespace rowsmith::ui {

/// The lines that say where Solr and the SQL database are. A design that needs neither has none.
class ServerLines {
public:
    ServerLines();

    /// The lines' handlers refer to this object, and call `changed` when an address does.
    void describe(DialogView& view, const Design& design, const std::function<void()>& changed);
    /// Remembers them for next time, without passwords. Throws InputError for one that is malformed.
    OutsideAddresses addresses(const Design& design, const Session& session) const;

private:
    struct Server {
        QString label;
        QString setting;
        QString placeholder;
        QString url;
        QString password;

        void describe(DialogView& view, const std::function<void()>& changed);
        std::string fullUrl(const Session& session) const;
    };

    Server solr_{"Solr", "solr", "http://HOST:8983/solr"};
    Server database_{"SQL database", "sqlDatabase", "A SQLite file, or postgresql://USER@HOST/NAME or mysql://…"};
};

} // namespace rowsmith::ui
