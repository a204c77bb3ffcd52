-- Stops the script, which rolls everything back.
-- In one SELECT: CAST(message AS boolean)
CREATE FUNCTION pg_temp.fail(message text) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '%', message;
END $$;

-- A source's number, which must fit the type that the steps were planned for.
CREATE FUNCTION pg_temp.read_decimal(n numeric, places integer, bound numeric, place text) RETURNS numeric LANGUAGE sql
RETURN CASE WHEN n IS NULL OR (n = round(n, places) AND abs(n) < bound) THEN round(n, places)
  WHEN pg_temp.fail(place || ' holds ' || n || ', which has more digits than at the export. Export the project again.') THEN NULL END;

-- A source's date. An infinite one is the first or the last there is.
CREATE FUNCTION pg_temp.read_date(d date, place text) RETURNS date LANGUAGE sql
RETURN CASE WHEN d IS NULL OR d BETWEEN '0001-01-01' AND '9999-12-31' THEN d
  WHEN d = 'infinity' THEN '9999-12-31' WHEN d = '-infinity' THEN '0001-01-01'
  WHEN pg_temp.fail(place || ' holds ' || d || ', which is outside the years 1 to 9999.') THEN NULL END;

-- A source's time. An infinite one is the first or the last there is.
CREATE FUNCTION pg_temp.read_timestamp(t timestamp, place text) RETURNS timestamp LANGUAGE sql
RETURN CASE WHEN t IS NULL OR t BETWEEN '0001-01-01' AND '9999-12-31 23:59:59.999999' THEN t
  WHEN t = 'infinity' THEN '9999-12-31 23:59:59' WHEN t = '-infinity' THEN '0001-01-01'
  WHEN pg_temp.fail(place || ' holds ' || t || ', which is outside the years 1 to 9999.') THEN NULL END;

-- A whole number as an integer, or NULL if it is too large.
CREATE FUNCTION pg_temp.try_bigint(n numeric) RETURNS bigint LANGUAGE sql STABLE
RETURN CASE WHEN n BETWEEN -9223372036854775808 AND 9223372036854775807 THEN n::bigint END;

-- The number, or NULL if it is too large for its type.
CREATE FUNCTION pg_temp.try_decimal(n numeric, bound numeric) RETURNS numeric LANGUAGE sql STABLE
RETURN CASE WHEN abs(n) < bound THEN n END;

-- The number that a text spells, or NULL.
CREATE FUNCTION pg_temp.text_to_number(cell text) RETURNS numeric LANGUAGE sql STABLE
RETURN CASE WHEN cell ~ '^[ \t-\r]*[+-]?([0-9]+(_[0-9]+)*\.?|([0-9]+(_[0-9]+)*)?\.[0-9]+(_[0-9]+)*)([eE][+-]?0*[0-9]{1,4})?[ \t-\r]*$'
  THEN replace(cell, '_', '')::numeric END;

-- The float that a text spells, or NULL.
CREATE FUNCTION pg_temp.text_to_float(cell text) RETURNS float8 LANGUAGE sql STABLE
RETURN (SELECT CASE WHEN abs(n) > 1.7976931348623158e308 THEN sign(n)::float8 * 'Infinity' WHEN abs(n) > 2.4703282292062328e-324 THEN n::float8
    WHEN n IS NOT NULL THEN CASE WHEN cell ~ '^[ \t-\r]*-' THEN '-0'::float8 ELSE 0 END
    WHEN cell COLLATE "C" ~* '^[ \t-\r]*[+-]?(inf|infinity|nan)[ \t-\r]*$' THEN cell::float8 END
  FROM (SELECT pg_temp.text_to_number(cell) AS n OFFSET 0) AS parsed);

-- The truth value that a text spells, or NULL.
CREATE FUNCTION pg_temp.text_to_boolean(cell text) RETURNS boolean LANGUAGE sql STABLE
RETURN CASE WHEN cell COLLATE "C" ~* '^(t|true|y|yes|1|f|false|n|no|0)$' THEN cell::boolean END;

-- All the digits of a finite float. A cast would keep only 15.
CREATE FUNCTION pg_temp.exact_value(x float8) RETURNS numeric LANGUAGE sql STABLE
RETURN (SELECT sign(x)::integer * mantissa * CASE WHEN e >= 0 THEN 2::numeric ^ e ELSE 5::numeric ^ (- e) * ('1e' || e)::numeric END
  FROM (SELECT (bits & 4503599627370495) + (least((bits >> 52) & 2047, 1) << 52) AS mantissa, greatest((bits >> 52) & 2047, 1) - 1075 AS e
    FROM (SELECT ('x' || encode(float8send(x), 'hex'))::bit(64)::bigint AS bits OFFSET 0) AS raw) AS parts);

-- The nearest integer, with halves to the even one, or NULL if it is too large.
CREATE FUNCTION pg_temp.float_to_bigint(x float8) RETURNS bigint LANGUAGE sql STABLE
RETURN CASE WHEN x >= -9223372036854775808 AND x < 9223372036854775808 THEN x::bigint END;

-- A float rounded to so many places, or NULL if it is too large for any decimal.
CREATE FUNCTION pg_temp.float_to_decimal(x float8, places integer) RETURNS numeric LANGUAGE sql STABLE
RETURN CASE WHEN abs(x) < 1e38 THEN round(pg_temp.exact_value(x * ('1e' || places::text)::float8)) * ('1e-' || places::text)::numeric END;

-- A float as Python prints it.
CREATE FUNCTION pg_temp.float_to_text(x float8) RETURNS text LANGUAGE sql STABLE
RETURN CASE WHEN x = 'NaN' THEN 'nan' WHEN abs(x) = 'Infinity' THEN replace(x::text, 'Infinity', 'inf')
  ELSE regexp_replace(CASE WHEN abs(x) >= 1e15 AND abs(x) < 1e16 THEN x::text::numeric::text ELSE x::text END, '^-?[0-9]+$', '\&.0') END;

-- A float with so many places, rounded by its exact value.
CREATE FUNCTION pg_temp.format_fixed(x float8, places integer) RETURNS text LANGUAGE sql STABLE
RETURN CASE WHEN abs(x) < 'Infinity'
  THEN (SELECT CASE WHEN x::text LIKE '-%' THEN '-' ELSE '' END
      || CASE WHEN mod(n * 10::numeric ^ places, 2) = 0.5 THEN trunc(n, places) ELSE round(n, places) END
    FROM (SELECT pg_temp.exact_value(abs(x)) AS n OFFSET 0) AS exact)
  ELSE replace(replace(x::text, 'NaN', 'nan'), 'Infinity', 'inf') END;

-- A float with an exponent, by a pattern of to_char.
CREATE FUNCTION pg_temp.format_exponent(x float8, pattern text) RETURNS text LANGUAGE sql STABLE
RETURN CASE WHEN abs(x) < 'Infinity' THEN ltrim(to_char(x, pattern)) ELSE replace(replace(x::text, 'NaN', 'nan'), 'Infinity', 'inf') END;

-- Digits with zeros before them, and after their sign, up to a width.
CREATE FUNCTION pg_temp.pad_zeros(digits text, width integer) RETURNS text LANGUAGE sql STABLE
RETURN regexp_replace(digits, '^-?', '\&' || repeat('0', width - length(digits)));

-- A sum of floats, which is infinite where + would fail.
-- In one SELECT: (a + b)
CREATE FUNCTION pg_temp.add(a float8, b float8) RETURNS float8 LANGUAGE sql STABLE
RETURN CASE WHEN abs(a) < 1 OR abs(b) < 1 THEN a + b WHEN abs(a / 2 + b / 2) <= 8.988465674311579e307 THEN a + b
  ELSE (a / 2 + b / 2) * 'Infinity' END;

-- A difference of floats, which is infinite where - would fail.
-- In one SELECT: (a - b)
CREATE FUNCTION pg_temp.subtract(a float8, b float8) RETURNS float8 LANGUAGE sql STABLE
RETURN pg_temp.add(a, - b);

-- A product of floats, which is infinite or zero where * would fail.
-- In one SELECT: (a * b)
CREATE FUNCTION pg_temp.multiply(a float8, b float8) RETURNS float8 LANGUAGE sql STABLE
RETURN CASE WHEN a = 0 OR b = 0 OR (abs(a) BETWEEN 1e-150 AND 1e150 AND abs(b) BETWEEN 1e-150 AND 1e150) THEN a * b
  WHEN ln(abs(a)) + ln(abs(b)) > 709.782712893384 THEN sign(a) * sign(b) * 'Infinity'
  WHEN ln(abs(a)) + ln(abs(b)) < -745.133219101941 THEN sign(a) * sign(b) * 0 ELSE a * b END;

-- A quotient of floats, which is infinite, zero or NaN where / would fail.
-- In one SELECT: CASE WHEN b = 0 THEN a * (replace(b::text, '0', 'Infinity'))::float8 ELSE a / b END
CREATE FUNCTION pg_temp.divide(a float8, b float8) RETURNS float8 LANGUAGE sql STABLE
RETURN CASE WHEN b = 0 THEN a * replace(b::text, '0', 'Infinity')::float8
  WHEN a = 0 OR (abs(a) BETWEEN 1e-150 AND 1e150 AND abs(b) BETWEEN 1e-150 AND 1e150) THEN a / b
  WHEN ln(abs(a)) - ln(abs(b)) BETWEEN 709.782712893384 AND 'Infinity' THEN sign(a) * sign(b) * 'Infinity'
  WHEN ln(abs(a)) - ln(abs(b)) < -745.133219101941 THEN sign(a) * sign(b) * 0 ELSE a / b END;

-- The exact remainder of floats, with the sign of the first.
CREATE FUNCTION pg_temp.remainder(a float8, b float8) RETURNS float8 LANGUAGE sql STABLE
RETURN CASE WHEN a IS NULL OR b IS NULL THEN NULL WHEN b = 0 OR b = 'NaN' OR abs(a) >= 'Infinity' THEN 'NaN' WHEN abs(a) < abs(b) THEN a
  ELSE sign(a) * mod(pg_temp.exact_value(abs(a)), pg_temp.exact_value(b))::float8 END;

-- A power of floats, which is infinite, zero or NaN where pow would fail.
CREATE FUNCTION pg_temp.power(a float8, b float8) RETURNS float8 LANGUAGE sql STABLE
RETURN CASE WHEN a = 0 AND b < 0 THEN 'Infinity' WHEN a = '-Infinity' AND b <> floor(b) THEN pow(abs(a), b)
  WHEN a = 0 OR abs(a) >= 'Infinity' OR abs(b) >= 'Infinity' THEN pow(a, b) WHEN a < 0 AND b <> floor(b) THEN 'NaN'
  WHEN pg_temp.multiply(b, ln(abs(a))) > 709.782712893384 THEN pow(sign(a), b) * 'Infinity'
  WHEN pg_temp.multiply(b, ln(abs(a))) < -745.133219101941 THEN pow(sign(a), b) * 0 ELSE pow(a, b) END;

-- The exponential, which is infinite or zero where exp would fail.
CREATE FUNCTION pg_temp.exponential(x float8) RETURNS float8 LANGUAGE sql STABLE
RETURN CASE WHEN x > 709.782712893384 THEN x * 'Infinity' WHEN x < -745.133219101941 THEN 0 ELSE exp(x) END;

-- The logarithm to base 2, which is whole for a power of 2.
CREATE FUNCTION pg_temp.log2(x float8) RETURNS float8 LANGUAGE sql STABLE
RETURN CASE WHEN x >= 'Infinity' THEN x WHEN x > 0 THEN log(2, pg_temp.exact_value(x) + 0.000000000000000000000000000000)::float8 END;

-- Small letters, one for one, whatever the database's locale is.
CREATE FUNCTION pg_temp.lower_case(cell text) RETURNS text LANGUAGE sql STABLE
RETURN (lower(translate(cell, 'İΣ', 'iσ') COLLATE "und-x-icu") COLLATE "C");

-- Capitals, one for one, whatever the database's locale is.
CREATE FUNCTION pg_temp.upper_case(cell text) RETURNS text LANGUAGE sql STABLE
RETURN (CASE WHEN length(upper(cell COLLATE "und-x-icu")) = length(cell) THEN upper(cell COLLATE "und-x-icu")
  ELSE (SELECT string_agg(CASE WHEN length(upper(letter COLLATE "und-x-icu")) = 1 THEN upper(letter COLLATE "und-x-icu")
      ELSE translate(letter, 'ßᾀᾁᾂᾃᾄᾅᾆᾇᾐᾑᾒᾓᾔᾕᾖᾗᾠᾡᾢᾣᾤᾥᾦᾧᾳῃῳ', 'ẞᾈᾉᾊᾋᾌᾍᾎᾏᾘᾙᾚᾛᾜᾝᾞᾟᾨᾩᾪᾫᾬᾭᾮᾯᾼῌῼ') END, '' ORDER BY place)
    FROM unnest(string_to_array(cell, NULL)) WITH ORDINALITY AS letters(letter, place)) END COLLATE "C");

-- The characters from one place to another. Negative places count from the end.
CREATE FUNCTION pg_temp.slice(cell text, a bigint, b bigint) RETURNS text LANGUAGE sql STABLE
RETURN CASE WHEN a IS NOT NULL AND b IS NOT NULL
  THEN substr(left(cell, greatest(least(CASE WHEN b < 0 THEN length(cell) + b + 1 ELSE b END, length(cell)), 0)::integer),
    greatest(least(CASE WHEN a < 0 THEN length(cell) + a + 1 ELSE a END, length(cell) + 1), 1)::integer) END;

-- The parts between separators, or without a separator the characters.
CREATE FUNCTION pg_temp.split(cell text, separator text) RETURNS text[] LANGUAGE sql STABLE
RETURN CASE WHEN cell = '' OR (cell IS NOT NULL AND separator IS NULL) THEN ARRAY[cell] ELSE string_to_array(cell, nullif(separator, '')) END;

-- The character of a code point, or NULL if there is none.
CREATE FUNCTION pg_temp.try_chr(n bigint) RETURNS text LANGUAGE sql STABLE
RETURN CASE WHEN n BETWEEN 0 AND 55295 OR n BETWEEN 57344 AND 1114111 THEN chr(n::integer) END;

-- A group of the first match, or ''.
CREATE FUNCTION pg_temp.first_match(cell text, pattern text, n integer) RETURNS text LANGUAGE sql STABLE
RETURN CASE WHEN cell IS NOT NULL THEN coalesce((regexp_match(cell, pattern))[n], '') END;

-- A group of every match.
CREATE FUNCTION pg_temp.all_matches(cell text, pattern text, n integer) RETURNS text[] LANGUAGE sql STABLE
RETURN CASE WHEN cell IS NOT NULL THEN ARRAY(SELECT found[n] FROM regexp_matches(cell, pattern, 'g') AS matches(found)) END;

-- The date of a year, a month and a day, or NULL if there is none.
CREATE FUNCTION pg_temp.try_date(y bigint, m bigint, d bigint) RETURNS date LANGUAGE sql STABLE
RETURN CASE WHEN y BETWEEN -4000 AND 290000 AND m BETWEEN 1 AND 12 AND d BETWEEN 1 AND CASE WHEN m IN (4, 6, 9, 11) THEN 30
    WHEN m <> 2 THEN 31 WHEN y % 4 = 0 AND (y % 100 <> 0 OR y % 400 = 0) THEN 29 ELSE 28 END
  THEN make_date((y - (y < 1)::integer)::integer, m::integer, d::integer) END;

-- The time since midnight, or NULL if a clock does not show it.
CREATE FUNCTION pg_temp.try_clock(h bigint, m bigint, s numeric) RETURNS interval LANGUAGE sql STABLE
RETURN CASE WHEN h < 24 AND m < 60 AND s < 60 THEN ((h * 60 + m) * 60000000 + trunc(s * 1000000))::float8 * interval '1 microsecond' END;

-- The time that a text spells with its year first, or NULL.
CREATE FUNCTION pg_temp.text_to_timestamp(cell text) RETURNS timestamp LANGUAGE sql STABLE
RETURN (SELECT pg_temp.try_date(part[1]::bigint, part[2]::bigint, part[3]::bigint)
    + CASE WHEN part[4] IS NULL THEN interval '0' WHEN part[4] = '24' AND concat(part[5], part[6]) !~ '[1-9]' THEN interval '1 day'
      ELSE pg_temp.try_clock(part[4]::bigint, part[5]::bigint, coalesce(part[6]::numeric, 0)) END
  FROM regexp_match(cell, '^[ \t-\r]*([0-9]{2,6})[-/]([0-9]{1,2})[-/]([0-9]{1,2})'
    || '(?:[ T] *([0-9]{1,2}):([0-9]{1,2})(?::([0-9]{1,2}(?:\.[0-9]*)?)(?:Z|[+-][0-9]{2}(?::?[0-9]{2})?)?)?)?[ \t-\r]*$') AS parts(part));

-- A time in the ISO form, with as much of a fraction as it has.
CREATE FUNCTION pg_temp.timestamp_to_text(t timestamp) RETURNS text LANGUAGE sql STABLE
RETURN rtrim(rtrim(to_char(t, 'YYYY-MM-DD HH24:MI:SS.US'), '0'), '.');

-- The time so many microseconds after the start of 1970.
CREATE FUNCTION pg_temp.from_epoch(n bigint) RETURNS timestamp LANGUAGE sql STABLE
RETURN CASE WHEN n > -210866803200000000
  THEN timestamp '1970-01-01' + n / 86400000000 * interval '1 day' + n % 86400000000 * interval '1 microsecond' END;

-- A float as JSON spells it.
CREATE FUNCTION pg_temp.float_to_json(x float8) RETURNS text LANGUAGE sql STABLE
RETURN CASE WHEN abs(x) >= 1e-6 AND abs(x) < 1e21 THEN regexp_replace(x::text::numeric::text, '^-?[0-9]+$', '\&.0')
  WHEN x = 0 THEN x::text || '.0' ELSE regexp_replace(x::text, 'e\+?(-?)0*', 'e\1') END;

-- Valid JSON in one spelling, so that equal values are equal texts.
CREATE FUNCTION pg_temp.json_compact(doc text) RETURNS text LANGUAGE sql STABLE
RETURN (SELECT string_agg(CASE WHEN token[1] ~ '^".*\\' THEN to_json(token[1]::json #>> '{}')::text WHEN token[1] = '-0' THEN '0'
    WHEN token[1] ~ '^-?[0-9]+[.eE]' THEN pg_temp.float_to_json(pg_temp.text_to_float(token[1])) ELSE token[1] END, '' ORDER BY place)
  FROM regexp_matches(doc, '"(?:[^"\\]|\\.)*"|[^ \t\r\n"\[\]{},:]+|[\[\]{}:]|,(?![ \t\r\n]*[\]}])', 'g')
    WITH ORDINALITY AS tokens(token, place));

-- Text as compact JSON, or NULL if it is not valid. It is valid if its values and brackets reduce to one value.
CREATE FUNCTION pg_temp.try_json(doc text) RETURNS text LANGUAGE sql STABLE
RETURN (WITH RECURSIVE shapes(shape) AS (
    SELECT translate(regexp_replace(regexp_replace(doc, '"(?:[^"\\\u0001-\u001f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"', chr(1), 'g'),
      '-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|true|false|null|NaN|-?Infinity', chr(2), 'g'), E' \t\r\n', '') COLLATE "C"
    UNION SELECT regexp_replace(shape,
      '\[(?:[\u0001\u0002](?:,[\u0001\u0002])*,?)?\]|\{(?:\u0001:[\u0001\u0002](?:,\u0001:[\u0001\u0002])*,?)?\}', chr(2), 'g') FROM shapes)
  SELECT pg_temp.json_compact(doc) FROM shapes WHERE shape IN (chr(1), chr(2)) AND doc !~ '[\u0001\u0002]');

-- A JSON string's content, any other value's JSON, and NULL for null.
CREATE FUNCTION pg_temp.json_text(doc text) RETURNS text LANGUAGE sql STABLE
RETURN CASE WHEN doc ~ '^[ \t\r\n]*"' THEN doc::json #>> '{}' ELSE nullif(pg_temp.json_compact(doc), 'null') END;

-- The kind of a JSON value.
CREATE FUNCTION pg_temp.json_kind(doc text) RETURNS text LANGUAGE sql STABLE
RETURN CASE left(ltrim(doc, E' \t\r\n'), 1) WHEN '{' THEN 'OBJECT' WHEN '[' THEN 'ARRAY' WHEN '"' THEN 'VARCHAR' WHEN 'n' THEN 'NULL'
  WHEN 't' THEN 'BOOLEAN' WHEN 'f' THEN 'BOOLEAN'
  ELSE CASE WHEN doc ~ '[.eENI]' THEN 'DOUBLE'
    WHEN pg_temp.text_to_number(doc) NOT BETWEEN -9223372036854775808 AND 18446744073709551615 THEN 'DOUBLE'
    WHEN doc LIKE '%-%' THEN 'BIGINT' WHEN doc IS NOT NULL THEN 'UBIGINT' END END;

-- The items of a JSON array.
CREATE FUNCTION pg_temp.json_items(doc text) RETURNS text[] LANGUAGE sql STABLE
RETURN CASE WHEN doc ~ '^[ \t\r\n]*\[' THEN ARRAY(SELECT pg_temp.json_compact(item::text) FROM json_array_elements(doc::json) AS items(item))
  WHEN doc IS NOT NULL THEN '{}' END;

-- The keys of a JSON object.
CREATE FUNCTION pg_temp.json_keys(doc text) RETURNS text[] LANGUAGE sql STABLE
RETURN CASE WHEN doc ~ '^[ \t\r\n]*\{' THEN ARRAY(SELECT json_object_keys(doc::json)) WHEN doc IS NOT NULL THEN '{}' END;

-- The values of a JSON object.
CREATE FUNCTION pg_temp.json_members(doc text) RETURNS text[] LANGUAGE sql STABLE
RETURN CASE WHEN doc ~ '^[ \t\r\n]*\{' THEN ARRAY(SELECT pg_temp.json_compact(item::text) FROM json_each(doc::json) AS members(label, item))
  WHEN doc IS NOT NULL THEN '{}' END;

-- An item of a JSON array, by its index from 0, or from -1 at the end.
CREATE FUNCTION pg_temp.json_item(doc text, n bigint) RETURNS text LANGUAGE sql STABLE
RETURN CASE WHEN doc ~ '^[ \t\r\n]*\[' AND n BETWEEN -2147483647 AND 2147483647 THEN pg_temp.json_compact((doc::json -> n::integer)::text) END;

-- The value at a JSON pointer.
CREATE FUNCTION pg_temp.json_at(doc text, pointer text) RETURNS text LANGUAGE sql STABLE
RETURN pg_temp.json_compact(CASE WHEN pointer = '' THEN doc WHEN doc ~ '^[ \t\r\n]*[\[{]' AND pointer IS NOT NULL
  THEN (doc::json #> ARRAY(SELECT replace(replace(label, '~1', '/'), '~0', '~') FROM unnest(string_to_array(pointer, '/')) AS labels(label)
    OFFSET 1))::text END);

-- The middle of some floats.
CREATE FUNCTION pg_temp.median(items float8[]) RETURNS float8 LANGUAGE sql STABLE
RETURN (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY item) FROM unnest(items) AS item);

-- How many different values there are.
CREATE FUNCTION pg_temp.count_distinct(items anyarray) RETURNS bigint LANGUAGE sql STABLE
AS 'SELECT count(DISTINCT item) FROM unnest(items) AS item';

-- The first value that is not NULL.
CREATE FUNCTION pg_temp.earlier(a anyelement, b anyelement) RETURNS anyelement LANGUAGE sql STRICT AS 'SELECT a';
CREATE AGGREGATE pg_temp.first_present(anyelement) (SFUNC = pg_temp.earlier, STYPE = anyelement);

-- The last value that is not NULL.
CREATE FUNCTION pg_temp.later(a anyelement, b anyelement) RETURNS anyelement LANGUAGE sql STRICT AS 'SELECT b';
CREATE AGGREGATE pg_temp.last_present(anyelement) (SFUNC = pg_temp.later, STYPE = anyelement);

-- Stops unless a source has the columns that the steps were planned for.
CREATE PROCEDURE pg_temp.require_columns(step text, source regclass, VARIADIC expected text[]) LANGUAGE sql AS $$
  SELECT pg_temp.fail(format('step ''%s'': The columns have changed to %s. Export the project again.', step, array_to_string(found, ', ')))
  FROM (SELECT array_agg(attname || ' ' || atttypid::regtype ORDER BY attnum) AS found
    FROM pg_attribute WHERE attrelid = source AND attnum > 0) AS columns
  WHERE found <> expected
$$;

-- The condition under which a column of a type keeps the text sent unchanged, as stored. It goes by the type's output function.
CREATE FUNCTION pg_temp.unchanged(output text) RETURNS text LANGUAGE sql
RETURN CASE WHEN output ~ '^(int[248]|float[48]|numeric_|cash_)out$'
    THEN $$sent ~ '^-?((0|[1-9]\d*)([eE][-+]\d+)?|(0|[1-9]\d*)?\.\d+([eE][-+]?\d+)?|NaN|Infinity)$' AND sent::numeric = stored$$
      || CASE output WHEN 'cash_out' THEN '::numeric' ELSE '::text::numeric' END
  WHEN output ~ '^(date|timestamp|timestamptz)_out$'
    THEN $$sent ~ '^\d{4}-\d\d-\d\d([ T]([01]\d|2[0-3]):\d\d(:[0-5]\d(\.\d{1,6}0*)?)? ?(Z|[-+]\d\d(:?\d\d)?)?)?$'$$
      || ' AND sent::timestamptz = stored::timestamptz'
  WHEN output = 'time_out' THEN $$sent ~ '^\d\d?:\d\d(:[0-5]\d(\.\d{1,6}0*)?)?$' AND sent::time = stored$$
  WHEN output = 'boolout' THEN $$sent ~* '^(t|true|y|yes|on|1|f|false|n|no|off|0)$'$$
  WHEN output = 'interval_out' THEN 'sent::interval = stored'
  WHEN output = 'array_out' THEN $$CASE WHEN sent LIKE '[%' THEN sent::jsonb = to_jsonb(stored) ELSE sent = stored::text END$$
  WHEN output = 'byteaout' THEN 'false'
  WHEN output ~ '^(jsonb?|uuid|inet|cidr|macaddr8?|range|multirange)_out$' THEN 'true'
  ELSE 'sent COLLATE "C" IN (stored::text, concat(stored))' END;

-- The items of a JSON array as texts.
CREATE FUNCTION pg_temp.json_to_array(doc text) RETURNS text[] LANGUAGE sql
RETURN ARRAY(SELECT json_array_elements_text(doc::json));

-- Gives the new rows the column types of their table. It stops at a value that would be rounded, cut or read as another.
CREATE PROCEDURE pg_temp.fit_to_table(step text, new_rows regclass, target regclass) LANGUAGE plpgsql AS $$
DECLARE
  c record;
  misfit record;
  converted text;
  changes text[];
BEGIN
  FOR c IN SELECT s.attname AS name, s.atttypid AS own, t.atttypid, t.atttypmod, format_type(t.atttypid, t.atttypmod) AS declared,
      coalesce(' COLLATE ' || nullif(t.attcollation, 0)::regcollation, '') AS collated, y.typcategory, y.typoutput::text AS output
    FROM pg_attribute s LEFT JOIN pg_attribute t ON t.attrelid = target AND t.attname = s.attname AND t.attnum > 0
      LEFT JOIN pg_type y ON y.oid = t.atttypid
    WHERE s.attrelid = new_rows AND s.attnum > 0 ORDER BY s.attnum
  LOOP
    IF c.atttypid IS NULL THEN
      RAISE 'step ''%'': The table % has no column ''%''.', step, target, c.name;
    ELSIF c.typcategory = 'S' AND c.own IN ('float8'::regtype, 'timestamp'::regtype) THEN
      RAISE 'step ''%'': The table % has ''%'' as %. Make the values text in an earlier step.', step, target, c.name, c.declared;
    END IF;
    converted := format(CASE WHEN c.output = 'array_out'
      THEN 'CASE WHEN %1$I::text LIKE ''[%%'' THEN pg_temp.json_to_array(%1$I::text)::%2$s ELSE %1$I::text::%2$s END'
      ELSE '%I::text::%s' END, c.name, c.declared);
    IF c.own <> c.atttypid OR c.atttypmod <> -1 THEN
      BEGIN
        -- The test of concat has every value converted, also for a type that has no other condition.
        EXECUTE format('SELECT sent, stored::text FROM (SELECT %I::text AS sent, %s AS stored FROM %s OFFSET 0) AS cells '
          'WHERE concat(stored) IS NOT NULL AND sent IS NOT NULL AND (%s) IS NOT TRUE LIMIT 1',
          c.name, converted, new_rows, pg_temp.unchanged(c.output)) INTO misfit;
      EXCEPTION WHEN data_exception OR integrity_constraint_violation THEN
        CALL pg_temp.find_refused(step, new_rows, target, c.name, c.declared, converted);
        RAISE;
      END;
      IF misfit.sent IS NOT NULL THEN
        RAISE 'step ''%'': The table % has ''%'' as %, which cannot hold ''%''. It would change to %.',
          step, target, c.name, c.declared, misfit.sent, misfit.stored;
      END IF;
    END IF;
    changes := changes || format('ALTER %I TYPE %s%s USING %s', c.name, c.declared, c.collated,
      CASE WHEN c.own = c.atttypid THEN quote_ident(c.name) ELSE converted END);
  END LOOP;
  EXECUTE format('ALTER TABLE %s %s', new_rows, array_to_string(changes, ', '));
  EXECUTE format('ANALYZE %s', new_rows);
END $$;

-- Stops at the first value that a column's type refuses, since the database's own message may not name it.
CREATE PROCEDURE pg_temp.find_refused(step text, new_rows regclass, target regclass, name text, declared text, converted text)
LANGUAGE plpgsql AS $$
DECLARE
  sent text;
BEGIN
  FOR sent IN EXECUTE format('SELECT DISTINCT %I::text FROM %s', name, new_rows) LOOP
    EXECUTE format('SELECT %s FROM (SELECT $1 AS %I) AS cell', converted, name) USING sent;
  END LOOP;
EXCEPTION WHEN data_exception OR integrity_constraint_violation THEN
  RAISE 'step ''%'': The table % has ''%'' as %, which cannot hold %. It is refused: %.', step, target, name, declared, quote_nullable(sent), SQLERRM;
END $$;

-- Each of some column names put into a format, with commas between them.
CREATE FUNCTION pg_temp.each_column(pattern text, names text[]) RETURNS text LANGUAGE sql
RETURN array_to_string(ARRAY(SELECT format(pattern, name) FROM unnest(names) AS name), ', ');

-- Stops if the table takes a new key for one that is spelt differently, as a collation that ignores case does.
CREATE PROCEDURE pg_temp.require_exact_keys(step text, new_rows regclass, target regclass, VARIADIC keys text[]) LANGUAGE plpgsql AS $$
DECLARE
  loose text[] := ARRAY(SELECT attname FROM pg_attribute JOIN pg_type y ON y.oid = atttypid LEFT JOIN pg_collation c ON c.oid = attcollation
    WHERE attrelid = target AND attname = ANY (keys) AND typcategory = 'S'
      AND (NOT collisdeterministic OR typoutput::text NOT IN ('textout', 'varcharout', 'bpcharout') OR typname = 'citext' OR typtype = 'd'));
  pair record;
BEGIN
  IF loose <> '{}' THEN
    EXECUTE format('WITH s AS (SELECT DISTINCT %s, ROW(%s)::text COLLATE "C" AS "pintail key" FROM %s) '
      'SELECT s."pintail key" AS sent, ROW(%s)::text AS stored FROM s JOIN %s AS t ON (%s) = (%s) '
      'WHERE ROW(%4$s)::text COLLATE "C" NOT IN (SELECT "pintail key" FROM s) LIMIT 1',
      pg_temp.each_column('%I', keys), pg_temp.each_column('%I', loose), new_rows, pg_temp.each_column('t.%I', loose), target,
      pg_temp.each_column('ARRAY[t.%I]', keys), pg_temp.each_column('ARRAY[s.%I]', keys)) INTO pair;
    IF pair.sent IS NOT NULL THEN
      RAISE 'step ''%'': The database takes the key % for the different key %.', step, pair.sent, pair.stored;
    END IF;
  END IF;
END $$;

-- How many rows of other tables a foreign key may have deleted or changed so far.
CREATE FUNCTION pg_temp.cascaded(target regclass) RETURNS numeric LANGUAGE sql
RETURN (SELECT sum(pg_stat_get_xact_tuples_deleted(conrelid) + pg_stat_get_xact_tuples_updated(conrelid)) FROM pg_constraint
  WHERE contype = 'f' AND confdeltype IN ('c', 'n', 'd')
    AND coalesce(pg_partition_root(conrelid), conrelid) <> coalesce(pg_partition_root(confrelid), confrelid)
    AND conrelid NOT IN (SELECT target UNION SELECT relid FROM pg_partition_tree(target)
      UNION SELECT d.refobjid FROM pg_depend d JOIN pg_rewrite r ON r.oid = d.objid WHERE r.ev_class = target));

-- Deletes the rows whose keys occur in the new rows, or without keys all. It stops if other rows refer to them, so nothing cascades.
CREATE PROCEDURE pg_temp.delete_rows(step text, new_rows regclass, target regclass, keys text[]) LANGUAGE plpgsql AS $$
DECLARE
  own text := (SELECT CASE relkind WHEN 'r' THEN 'ONLY ' ELSE '' END || target FROM pg_class WHERE oid = target);
  earlier numeric := pg_temp.cascaded(target);
  replaced text := 'true';
  k record;
  occurs boolean;
BEGIN
  IF keys <> '{}' THEN
    -- In an array NULL equals NULL, but no index helps.
    EXECUTE format('SELECT EXISTS (SELECT FROM %s WHERE num_nulls(%s) > 0)', new_rows, pg_temp.each_column('%I', keys)) INTO occurs;
    replaced := format('(%1$s) IN (SELECT %1$s FROM %2$s)', pg_temp.each_column(CASE WHEN occurs THEN 'ARRAY[%I]' ELSE '%I' END, keys), new_rows);
  END IF;
  FOR k IN SELECT conrelid::regclass AS child,
      ARRAY(SELECT attname FROM unnest(conkey) AS n JOIN pg_attribute ON attrelid = conrelid AND attnum = n ORDER BY array_position(conkey, n)) AS referring,
      ARRAY(SELECT attname FROM unnest(confkey) AS n JOIN pg_attribute ON attrelid = target AND attnum = n ORDER BY array_position(confkey, n)) AS referred
    FROM pg_constraint WHERE contype = 'f' AND confrelid = target AND NOT (condeferred AND confdeltype = 'a')
  LOOP
    EXECUTE format('SELECT EXISTS (SELECT FROM %s WHERE (%s) IN (SELECT %s FROM %s WHERE %s) AND (%s) IS NOT TRUE)', k.child,
      pg_temp.each_column('%I', k.referring), pg_temp.each_column('%I', k.referred), own, replaced, CASE WHEN k.child = target THEN replaced ELSE 'false' END) INTO occurs;
    IF occurs THEN
      RAISE 'step ''%'': The rows of % cannot be replaced, since rows of % refer to them by a foreign key.', step, target, k.child;
    END IF;
  END LOOP;
  EXECUTE format('DELETE FROM %s WHERE %s', own, replaced);
  IF pg_temp.cascaded(target) <> earlier THEN
    RAISE 'step ''%'': The rows of % cannot be replaced, since other rows refer to them by a foreign key.', step, target;
  END IF;
END $$;
