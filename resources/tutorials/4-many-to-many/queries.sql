-- name: whom_i_follow
-- rate: 2000/s
SELECT followed_id, since FROM follows WHERE follower_id = :me;

-- name: who_follows_me
-- rate: 1000/s
SELECT follower_id, since FROM follows WHERE followed_id = :me ORDER BY follower_id LIMIT 100;

-- name: follow
-- rate: 300/s
INSERT INTO follows (follower_id, followed_id, since) VALUES (:me, :other, :today);
