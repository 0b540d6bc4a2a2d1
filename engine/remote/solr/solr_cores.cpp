#include "engine/remote/solr/solr_cores.h"

#include "engine/outside/solr_forms.h"
#include "model/file/files.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QUuid>
#include <fmt/core.h>

#include <unistd.h>

namespace rowsmith {
namespace {

constexpr int notFound = 404;
constexpr int badRequest = 400;
/// In the name of a standalone core's folder.
constexpr std::string_view folderMark = ".rowsmith-";

QJsonObject systemOf(SolrConnection& solr) {
    try {
        return solr.get("admin/info/system");
    } catch (const SolrError& error) {
        if (error.status == notFound)
            solr.fail("is not there (HTTP 404). The URL usually ends in /solr, with no core's name");
        throw;
    }
}

bool isCloud(const QJsonObject& system) {
    return system["mode"] == "solrcloud";
}

void createCollection(SolrConnection& solr, const std::string& name) {
    const std::string configSet(solrSchemaName);
    for (const SolrFile& file : solrConfigSet()) {
        try {
            solr.send("admin/configs", {{"action", "UPLOAD"}, {"name", configSet}, {"filePath", file.name}},
                      file.content, "application/octet-stream");
        } catch (const SolrError& error) {
            // A file that is there already is refused, and stays as its owner has tuned it.
            if (error.status != badRequest)
                throw;
        }
    }
    solr.get("admin/collections", {{"action", "CREATE"},
                                   {"name", name},
                                   {"collection.configName", configSet},
                                   {"numShards", std::to_string(solr.address().shards)},
                                   {"replicationFactor", std::to_string(solr.address().replicas)},
                                   {"waitForFinalState", "true"}});
}

/// A standalone Solr takes no config set over HTTP. If it is this user's, on this machine, the files go into the new
/// core's folder, as "solr create" puts them. Otherwise Solr's default config set does too, in more space.
void createStandalone(SolrConnection& solr, const std::string& name, const QJsonObject& system) {
    // A new folder, since one with the core's name might hold the data of a core that someone unloaded.
    const std::string folder =
        fmt::format("{}{}{}", name, folderMark, QUuid::createUuid().toString(QUuid::Id128).left(12).toStdString());
    SolrParameters parameters{{"action", "CREATE"}, {"name", name}, {"instanceDir", folder}};
    const QFileInfo root(system["core_root"].toString());
    const bool local = solr.address().loopback && root.isAbsolute() && root.isDir() && root.ownerId() == geteuid();
    if (local) {
        const std::filesystem::path conf = root.filesystemFilePath() / folder / "conf";
        std::error_code shownByWriteFile;
        std::filesystem::create_directories(conf, shownByWriteFile);
        for (const SolrFile& file : solrConfigSet())
            writeFile(conf / file.name, file.content);
    } else {
        parameters.emplace_back("configSet", "_default");
    }
    try {
        solr.get("admin/cores", parameters);
    } catch (const SolrError& error) {
        if (error.status != badRequest)
            throw;
        // Solr remembers a core that failed to start, and keeps its name taken.
        const QJsonObject failures = solr.get("admin/cores", {{"core", name}})["initFailures"].toObject();
        if (failures.contains(name.c_str()))
            solr.get("admin/cores", {{"action", "UNLOAD"}, {"core", name}});
        throw InputError(fmt::format("{}. Write the config set with \"export --format solr\", and on Solr's machine "
                                     "run \"solr create -c {} -d FOLDER/{}\".",
                                     error.what(), name, name));
    }
}

} // namespace

CoreOwner coreOwner(SolrConnection& solr, const std::string& name) {
    try {
        if (solr.get(name + "/schema/name")["name"].toString().toStdString() == solrSchemaName)
            return CoreOwner::Rowsmith;
    } catch (const SolrError& error) {
        if (error.status != notFound)
            throw;
        systemOf(solr);
        return CoreOwner::Nobody;
    }
    const QJsonObject cores = solr.get("admin/cores", {{"core", name}, {"indexInfo", "false"}});
    const QString folder = cores["status"][name.c_str()]["instanceDir"].toString();
    return QFileInfo(folder).fileName().toStdString().starts_with(name + std::string(folderMark)) ? CoreOwner::Rowsmith
                                                                                                  : CoreOwner::Another;
}

std::vector<std::string> coreNames(SolrConnection& solr) {
    std::vector<std::string> names;
    if (isCloud(systemOf(solr))) {
        const QJsonArray collections =
            solr.get("admin/collections", {{"action", "LIST"}}).value("collections").toArray();
        for (const auto name : collections)
            names.push_back(name.toString().toStdString());
    } else {
        const QJsonObject cores = solr.get("admin/cores", {{"indexInfo", "false"}}).value("status").toObject();
        for (const QString& name : cores.keys())
            names.push_back(name.toStdString());
    }
    return names;
}

void createCore(SolrConnection& solr, const std::string& name) {
    if (const QJsonObject system = systemOf(solr); isCloud(system))
        createCollection(solr, name);
    else
        createStandalone(solr, name, system);
}

void dropCore(SolrConnection& solr, const std::string& name) {
    if (coreOwner(solr, name) != CoreOwner::Rowsmith)
        return;
    if (isCloud(systemOf(solr)))
        solr.get("admin/collections", {{"action", "DELETE"}, {"name", name}});
    else
        solr.get("admin/cores", {{"action", "UNLOAD"}, {"core", name}, {"deleteInstanceDir", "true"}});
}

} // namespace rowsmith
