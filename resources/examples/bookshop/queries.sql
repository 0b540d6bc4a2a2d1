-- name: order_history
-- rate: 200/s
SELECT o.id, o.placed_at, o.total, l.line, l.book_id, l.quantity
FROM orders o JOIN order_lines l ON l.order_id = o.id
WHERE o.customer_id = :customer
ORDER BY o.placed_at DESC, o.id, l.line;

-- name: book_page
-- rate: 900/s
SELECT b.title, b.price, a.name
FROM books b JOIN authors a ON a.id = b.author_id
WHERE b.id = :book;

-- name: book_reviews
-- rate: 300/s
SELECT customer_id, stars, body FROM reviews WHERE book_id = :book;

-- name: customer_profile
-- rate: 150/s
SELECT name, email, city FROM customers WHERE id = :customer;

-- name: place_order
-- rate: 40/s
INSERT INTO orders (customer_id, placed_at, total) VALUES (:customer, :now, :total);
