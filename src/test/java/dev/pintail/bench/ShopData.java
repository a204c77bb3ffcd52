package dev.pintail.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;

/** Generates a shop's orders as systems export them: with quoted commas, accents, inch marks and notes of several lines. */
final class ShopData {
    private static final String TABLES = """
        CREATE MACRO pick(i, salt, n) AS (hash(hash(i), salt) % n)::BIGINT;
        CREATE MACRO one_of(i, salt, items) AS items[1 + pick(i, salt, len(items))];
        CREATE MACRO person(c) AS one_of(c, 1, ['Müller', 'García', 'Smith', 'Dubois', 'Sørensen', 'Rossi', 'O''Neill', 'Jansen'])
            || one_of(c, 2, [', ', ' ', ' ']) || one_of(c, 3, ['Zoë', 'José', 'Anna', 'Peter', 'Chloé', 'Sam', 'Björn']);
        CREATE MACRO product(p) AS one_of(p, 4, ['Desk lamp', 'Café table', 'Chair, oak', 'Cable', 'Rug', 'Shelf', 'Mug, large', 'Kettle'])
            || if(p % 40 = 0, ' 27"', '') || ' ' || p;
        CREATE TABLE orders AS SELECT 10000000 + i AS order_id,
            TIMESTAMP '2026-01-01' + to_seconds(i * 31536000 // ROWS // 86400 * 86400 + pick(i, 5, 86400)) AS ordered_at,
            printf('C%07d', c) AS customer_id, person(c) AS customer, product(pick(i, 6, 5000)) AS product,
            one_of(c, 7, ['Deutschland', 'France', 'España', 'Österreich', 'Italia', 'Nederland', 'België', 'Danmark']) AS country,
            one_of(i, 8, ['paid', 'paid', 'paid', 'shipped', 'shipped', 'returned', 'cancelled']) AS status,
            1 + pick(i, 9, 9) AS quantity, ((99 + pick(i, 10, 250000)) / 100)::DECIMAL(9, 2) AS price,
            CASE WHEN pick(i, 11, 2000) = 0 THEN e'Ring twice,\\nthen leave it at the "back" door'
                WHEN pick(i, 11, 20) = 0 THEN 'Gift, no invoice' WHEN pick(i, 11, 20) = 1 THEN 'Express' END AS note
            FROM (SELECT i, pick(i, 12, ROWS * 2 // 5 + 1) AS c FROM range(ROWS) r(i));
        COPY orders TO 'FOLDER/orders.csv';
        COPY orders TO 'FOLDER/orders.csv.gz';
        COPY orders TO 'FOLDER/orders.parquet';
        COPY (SELECT * REPLACE (strftime(ordered_at, '%d.%m.%Y') AS ordered_at, translate(format('{:,.2f}', price::DOUBLE), ',.', '.,') AS price)
            FROM orders) TO 'FOLDER/german.utf8' (FORMAT csv, DELIMITER ';', NEW_LINE '\\r\\n');
        COPY (SELECT 'Total' AS a, NULL AS b, NULL AS c, NULL AS d, NULL AS e, NULL AS f, NULL AS g, sum(quantity), sum(price), NULL AS h FROM orders)
            TO 'FOLDER/total.txt' (FORMAT csv, HEADER false);
        COPY (SELECT order_id, ordered_at, {id: customer_id, name: customer, address: {country: country}} AS customer, status, quantity,
            price, [{product: product, quantity: quantity}] AS lines, note FROM orders LIMIT ROWS // 2) TO 'FOLDER/orders.ndjson';
        COPY (SELECT printf('C%07d', c) AS customer_id, one_of(c, 13, ['Retail', 'Trade', 'Public, other']) AS segment,
            one_of(c, 14, ['Köln', 'Lyon', 'Málaga', 'Graz', 'Torino', 'Gent']) AS city, 'buyer' || c || '@example.com' AS email
            FROM range(ROWS * 2 // 5) r(c) ORDER BY hash(c)) TO 'FOLDER/customers.csv';
        """;

    private ShopData() {}

    static void write(Statement statement, Path folder, long rows) throws IOException, SQLException {
        String place = folder.toString().replace("'", "''");
        statement.execute(TABLES.replace("ROWS", String.valueOf(rows)).replace("FOLDER", place));
        Files.createDirectories(folder.resolve("daily"));
        for (LocalDate day = LocalDate.of(2026, 1, 1); day.getYear() == 2026; day = day.plusDays(1)) {
            statement.execute("COPY (FROM orders WHERE ordered_at >= '" + day + "' AND ordered_at < '" + day.plusDays(1)
                    + "') TO '" + place + "/daily/orders-" + day + ".csv'");
        }
        try (OutputStream report = Files.newOutputStream(folder.resolve("report.csv"))) {
            report.write("Orders of 2026\nExported on 2 January 2027\n\n".getBytes(StandardCharsets.UTF_8));
            Files.copy(folder.resolve("orders.csv"), report);
            Files.copy(folder.resolve("total.txt"), report);
        }
        try (Reader text = Files.newBufferedReader(folder.resolve("german.utf8"));
                Writer german =
                        Files.newBufferedWriter(folder.resolve("german.csv"), Charset.forName("windows-1252"))) {
            text.transferTo(german);
        }
        Files.delete(folder.resolve("german.utf8"));
    }
}
