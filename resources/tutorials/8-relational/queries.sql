-- name: sign_in
-- rate: 50/s
SELECT id, name FROM professors WHERE email = :email;

-- name: publication_list
-- rate: 400/s
SELECT p.name, w.year, w.title
FROM professors p JOIN publications w ON w.professor_id = p.id
WHERE p.id = :professor;

-- name: faculty_report
-- rate: 1/min
SELECT p.name, count(*) AS papers
FROM professors p JOIN publications w ON w.professor_id = p.id
WHERE p.faculty = :faculty
GROUP BY p.id, p.name;

-- name: take_budget
-- rate: 2/s
-- transaction: transfer
UPDATE professors SET budget = budget - :amount WHERE id = :giver;

-- name: give_budget
-- rate: 2/s
-- transaction: transfer
UPDATE professors SET budget = budget + :amount WHERE id = :taker;

-- name: hire
-- rate: 1/min
INSERT INTO professors (id, name, email, faculty, budget) VALUES (:id, :name, :email, :faculty, :budget);
