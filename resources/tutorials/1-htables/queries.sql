-- name: doctor_page
-- rate: 800/s
SELECT d.name, d.age, c.name AS born_in
FROM doctor d JOIN city c ON c.id = d.born_in
WHERE d.id = :doctor;

-- name: department_staff
-- rate: 100/s
SELECT d.id, d.name
FROM doctor_department dd JOIN doctor d ON d.id = dd.doctor_id
WHERE dd.department_id = :department;

-- name: rename_city
-- rate: 1/h
UPDATE city SET name = :name WHERE id = :city;
