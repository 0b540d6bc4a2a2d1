-- name: record_reading
-- rate: 20000/s
INSERT INTO readings (taken_at, sensor_id, value) VALUES (:now, :sensor, :value);

-- name: latest_readings
-- rate: 300/s
SELECT taken_at, value FROM readings WHERE sensor_id = :sensor ORDER BY taken_at DESC LIMIT 50;

-- name: sensors_at_site
-- rate: 20/s
SELECT s.id, s.kind, s.unit, t.name FROM sensors s JOIN sites t ON t.id = s.site_id WHERE s.site_id = :site;
