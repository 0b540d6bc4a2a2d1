-- name: read_thread
-- rate: 1500/s
SELECT p.posted_at, p.body, m.handle
FROM posts p JOIN members m ON m.id = p.member_id
WHERE p.thread_id = :thread
ORDER BY p.posted_at, p.id LIMIT 25;

-- name: tags_of_thread
-- rate: 1500/s
SELECT t.label FROM thread_tags tt JOIN tags t ON t.id = tt.tag_id WHERE tt.thread_id = :thread;

-- name: threads_with_tag
-- rate: 200/s
SELECT t.id, t.title FROM thread_tags tt JOIN threads t ON t.id = tt.thread_id
WHERE tt.tag_id = :tag ORDER BY tt.thread_id DESC LIMIT 20;

-- name: member_page
-- rate: 100/s
SELECT m.handle, m.joined_on, p.city, p.about
FROM members m LEFT JOIN profiles p ON p.member_id = m.id
WHERE m.id = :member;

-- name: write_post
-- rate: 60/s
INSERT INTO posts (id, thread_id, member_id, posted_at, body) VALUES (:id, :thread, :member, :now, :body);
