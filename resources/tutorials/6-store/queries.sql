-- name: track
-- rate: 2000/s
SELECT city, state FROM parcels WHERE id = :parcel;

-- name: update_state
-- rate: 500/s
UPDATE parcels SET state = :state WHERE id = :parcel;
