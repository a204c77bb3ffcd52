package dev.pintail.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Generates the benchmark's files, the same for the same number of rows. */
final class BenchData {
    static final int WIDE_COLUMNS = 300;

    private static final String SCRIPT = """
            CREATE OR REPLACE MACRO pick(i, salt, n) AS (hash(i, salt) % n)::BIGINT;
            CREATE MACRO campaign(n) AS ['', ' '][1 + (n % 5 = 0)::INT] || ['Brand', 'brand', 'Generic', 'Competitor', 'Größen'][1 + n % 5] || '_'
              || ['Shoes', 'Bags', 'Café', 'Outdoor'][1 + n % 4] || '_' || n || '/' || ['DE', 'FR', 'US'][1 + n % 3] || '/' || ['Search', 'Video'][1 + n % 2];
            CREATE VIEW rows AS SELECT DATE '2026-01-01' + pick(i, 1, 120)::INT AS Day, campaign(pick(i, 2, 55) * pick(i, 3, 55)) AS Campaign,
              CASE WHEN pick(i, 4, 9) > 0 THEN 'word ' || pick(i, 5, 700000) END AS Keyword, printf('P%06d', pick(i, 6, 160000)) AS Product,
              pick(i, 7, 300) AS Clicks, (pick(i, 8, 400000) / 100)::DECIMAL(9, 2) AS Cost, i FROM range(ROWS) r(i);
            COPY (SELECT * EXCLUDE (i) FROM rows) TO 'FOLDER/narrow.csv';
            COPY (SELECT * EXCLUDE (i) FROM rows) TO 'FOLDER/narrow.parquet';
            COPY (SELECT * EXCLUDE (i) FROM rows) TO 'FOLDER/narrow.ndjson';
            COPY (SELECT * EXCLUDE (i) FROM rows UNION ALL BY NAME SELECT 'Total' AS Day, sum(Clicks) AS Clicks, sum(Cost) AS Cost FROM rows) TO 'FOLDER/totalled.csv';
            COPY (SELECT strftime(Day, '%d/%m/%Y') AS Slashed, strftime(Day, '%b %-d, %Y') AS Named, strftime(Day + to_seconds(i % 86400), '%Y-%m-%dT%H:%M:%S') AS Time,
              translate(format('{:,.2f}', Cost::DOUBLE), ',.', '.,') || ' €' AS Cost, json_object('n', Clicks, 'p', Product) AS Extra FROM rows) TO 'FOLDER/spelt.csv';
            COPY (SELECT WIDE FROM range(ROWS // 50 + 20) r(i)) TO 'FOLDER/wide.csv';
            COPY (SELECT ['google', 'meta', 'bing'][1 + i % 3] AS Platform, Day AS "Report Date", if(i % 3 = 0, Day, NULL) AS day_iso,
              if(i % 3 = 1, Day || 'T00:00:00', NULL) AS date_start, if(i % 3 = 2, strftime(Day, '%d.%m.%Y'), NULL) AS Day, Campaign, Keyword,
              Product AS "Product ID", ['EUR', 'USD', 'GBP'][1 + pick(i, 9, 3)] AS Currency, Clicks, Clicks * 17 AS Impressions, Cost FROM rows) TO 'FOLDER/ads.csv';
            COPY (SELECT printf('P%06d', i) AS "Product ID", 'category ' || pick(i, 1, 70) AS Category, 'team ' || pick(i, 2, 20) AS Owner
              FROM range(least(150000, ROWS)) r(i)) TO 'FOLDER/products.csv';
            COPY (SELECT DATE '2026-01-01' + i::INT AS Date, 1 + pick(i, 1, 2000) / 1e4 AS USD, 0.8 + pick(i, 2, 900) / 1e4 AS GBP FROM range(120) r(i)) TO 'FOLDER/rates.csv';
            COPY (SELECT campaign(i) AS match, 'group ' || i % 40 AS value FROM range(3000) r(i)) TO 'FOLDER/campaigns.csv';
            COPY (FROM (VALUES ('/.*Shoes.*/', 'a'), ('/.*/DE/.*/', 'b'), ('/.*/', 'c')) v(match, value)) TO 'FOLDER/patterns.csv';
            """;

    private BenchData() {}

    static Path folder(long rows) throws IOException, SQLException {
        Path folder = Path.of("target", "bench", String.valueOf(rows)).toAbsolutePath();
        if (!Files.exists(folder.resolve("patterns.csv"))) {
            Files.createDirectories(folder);
            String wide = IntStream.range(0, WIDE_COLUMNS)
                    .mapToObj(column -> "(pick(i, " + column + ", 90000) / 100)::DECIMAL(9, 2) AS c" + column)
                    .collect(Collectors.joining(", "));
            try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                    Statement statement = connection.createStatement()) {
                ShopData.write(statement, folder, rows);
                statement.execute(SCRIPT.replace("WIDE", wide)
                        .replace("ROWS", String.valueOf(rows))
                        .replace("FOLDER", folder.toString().replace("'", "''")));
            }
        }
        return folder;
    }
}
