#pragma once

#include <chrono>
#include <filesystem>
#include <string>

namespace rowsmith {

struct SolrAddress {
    std::string base; ///< Such as http://host:8983/solr. It holds no secret, and is what messages show.
    std::string user;
    std::string password;
    std::filesystem::path authorities;          ///< A PEM file to trust in place of the system's authorities.
    std::chrono::milliseconds timeout{120'000}; ///< For the answer to one request.
    int shards = 1;                             ///< Of a new SolrCloud collection.
    int replicas = 1;
    bool loopback = false;
};

/// Reads http://user:password@host:port/solr, where all but the scheme and the host may be left out. A user's password
/// is otherwise taken from SOLR_PASSWORD. The options are ca=FILE, timeout=SECONDS, shards=N, replicas=N and
/// cleartext, without which a password leaves this machine only by https. Throws InputError.
SolrAddress parseSolrUrl(const std::string& url);

} // namespace rowsmith
