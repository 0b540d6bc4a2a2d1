-- name: border_check
-- rate: 900/s
SELECT p.name, p.born_on, t.code, t.expires_on
FROM person p JOIN passport t ON t.person_id = p.id
WHERE p.id = :person;

-- name: mailing_label
-- rate: 200/s
SELECT p.name, a.part, a.value
FROM person p JOIN address a ON a.person_id = p.id
WHERE p.id = :person;

-- name: find_workstation
-- rate: 50/s
SELECT ip_address, employee_id FROM workstation WHERE id = :workstation;
