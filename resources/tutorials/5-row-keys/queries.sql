-- name: record
-- rate: 20000/s
INSERT INTO readings (taken_at, host_id, cpu, free_mb) VALUES (:now, :host, :cpu, :free);

-- name: latest_of_host
-- rate: 300/s
SELECT taken_at, cpu, free_mb FROM readings WHERE host_id = :host ORDER BY taken_at DESC LIMIT 60;

-- name: newest_of_all
-- rate: 1/min
SELECT taken_at, host_id, cpu FROM readings WHERE taken_at >= :since ORDER BY taken_at LIMIT 20;
