-- name: catalogue
-- rate: 400/s
SELECT id, title FROM products WHERE seller_id = :seller;

-- name: find_shop
-- rate: 20/s
SELECT company, phone FROM shops WHERE company LIKE '%' || :word || '%' AND province = :province;

-- name: rename_shop
-- rate: 1/s
UPDATE shops SET company = :company WHERE id = :shop;

-- name: add_product
-- rate: 50/s
INSERT INTO products (id, seller_id, title, price) VALUES (:id, :seller, :title, :price);

-- name: product_page
-- rate: 2000/s
SELECT title, price FROM products WHERE id = :product;
