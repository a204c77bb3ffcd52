package dev.pintail.step.io.api;

import dev.pintail.connector.http.Urls;
import dev.pintail.connector.http.WebRequest;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Options;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the next page is asked for.
 *
 * @param start the number of the first page, or the first offset, if the project states it
 * @param total the path of the number of all records; empty to look for one
 */
record Paging(
        Kind kind,
        String path,
        String param,
        boolean inBody,
        Optional<Long> start,
        Map<String, Long> size,
        Optional<String> more,
        Optional<String> total) {

    enum Kind {
        LINK,
        NEXT_URL,
        CURSOR,
        PAGE,
        OFFSET,
        NONE,
        UNSET
    }

    /** As {@code total} or {@code more}, says that the reply has no such value, whatever it looks like. */
    static final String IGNORED = "none";

    static final Paging UNSET =
            new Paging(Kind.UNSET, "", "", false, Optional.empty(), Map.of(), Optional.empty(), Optional.empty());

    private static final String[] PAGED = {"link", "next_url", "cursor", "page", "offset"};

    private static final Option<String> TYPE = Option.optional(
                    "type",
                    "Kind",
                    ChoiceType.of("link", "next_url", "cursor", "page", "offset", "none")
                            .meaning("link", "Link header")
                            .meaning("next_url", "Next address")
                            .meaning("cursor", "Token")
                            .meaning("page", "Page number")
                            .meaning("offset", "Rows to skip")
                            .meaning("none", "One reply"),
                    "Where the service says, or how it is told, which page is next.")
            .shownFirst();
    private static final Option<String> PATH = Option.optional(
                    "path",
                    "Found at",
                    OptionType.TEXT,
                    "The keys that lead to the next address or the cursor, such as paging.next. data.-1.id is the id of the last record, and header:Name a header.")
            .shownFirst()
            .onlyWith(TYPE, "next_url", "cursor");
    private static final Option<String> PARAM = Option.optional(
                    "param",
                    "Sent as",
                    OptionType.TEXT,
                    "The parameter that takes the cursor, the page's number or the offset. In a body, it may be a path such as variables.after.")
            .shownFirst()
            .onlyWith(TYPE, "cursor", "page", "offset");
    private static final Option<String> IN = Option.optional(
                    "in",
                    "Sent in",
                    ChoiceType.of("query", "body"),
                    "Without it, the body if that has the parameter, and else the query.")
            .onlyWith(TYPE, "cursor", "page", "offset");
    private static final Option<Long> START = Option.optional(
                    "start",
                    "Starts at",
                    OptionType.COUNT,
                    "The number of the first page, or the first offset. Without it, 1 for pages and 0 for offsets.")
            .onlyWith(TYPE, "page", "offset");
    private static final Option<Long> SIZE = Option.optional(
                    "size",
                    "Page size",
                    OptionType.COUNT,
                    "How many records to ask for at a time. The service may send fewer.")
            .onlyWith(TYPE, PAGED);
    private static final Option<String> SIZE_PARAM = Option.of(
                    "size_param", "Size sent as", OptionType.TEXT, "The parameter that takes the page size.")
            .orElse("limit")
            .onlyWith(TYPE, PAGED);
    private static final Option<String> MORE = Option.optional(
                    "more",
                    "Has more at",
                    OptionType.TEXT,
                    "The path of a flag that is true while there are more pages. Usual names such as has_more are found; none turns that off.")
            .onlyWith(TYPE, PAGED);
    private static final Option<String> TOTAL = Option.optional(
                    "total",
                    "Total at",
                    OptionType.TEXT,
                    "The path of the number of all records, which must be met. Usual names such as total_count are found; none turns that off.")
            .onlyWith(TYPE, PAGED);

    static final GroupType GROUP = GroupType.of(TYPE, PATH, PARAM, IN, START, SIZE, SIZE_PARAM, MORE, TOTAL);

    static Paging of(Options options, WebRequest request) {
        if (GROUP.options().stream().noneMatch(options::has)) {
            return UNSET;
        }
        Kind kind = options.get(TYPE, Kind.class);
        options.refuseUnused(
                "The paging " + Wording.quote(options.get(TYPE)), PATH, PARAM, IN, START, SIZE, MORE, TOTAL);
        String path = kind == Kind.NEXT_URL || kind == Kind.CURSOR ? path(options.get(PATH)) : "";
        String param = EnumSet.of(Kind.CURSOR, Kind.PAGE, Kind.OFFSET).contains(kind) ? options.get(PARAM) : "";
        boolean inBody =
                options.find(IN).map("body"::equals).orElseGet(() -> !param.isEmpty() && isInBody(request, param));
        if (inBody && !isForm(request) && !request.body().orElse("").strip().startsWith("{")) {
            throw options.refuse(
                    IN,
                    "The request has no body that could take " + Wording.quote(param) + ".",
                    "Set 'body' to a JSON object, such as {}.");
        } else if (options.find(SIZE).equals(Optional.of(0L))) {
            throw options.refuse(SIZE, "It must be at least 1.", null);
        }
        Optional<Long> start = options.find(START)
                .or(() -> given(request, param, inBody)
                        .filter(text -> text.matches("\\d{1,18}"))
                        .map(Long::valueOf));
        return new Paging(
                kind,
                path,
                param,
                inBody,
                start,
                options.find(SIZE)
                        .map(size -> Map.of(options.get(SIZE_PARAM), size))
                        .orElse(Map.of()),
                options.find(MORE).map(Paging::path),
                options.find(TOTAL).map(Paging::path));
    }

    /** Also takes JSONPath's spelling, such as $.data[-1].id. */
    private static String path(String written) {
        return written.strip().replaceAll("\\[(-?\\d+)]", ".$1").replaceFirst("^(\\$\\.|\\.)", "");
    }

    private static boolean isForm(WebRequest request) {
        return request.body().isPresent()
                && request.header("Content-Type").orElse("").startsWith(RequestTemplate.FORM);
    }

    private static @Nullable Object json(WebRequest request) {
        return request.body()
                .filter(body -> body.strip().startsWith("{"))
                .map(Json::parse)
                .orElse(null);
    }

    private static boolean isInBody(WebRequest request, String param) {
        return given(request, param, true).isPresent()
                || Json.members(json(request)).containsKey(param.replaceFirst("\\..*", ""));
    }

    /** The value that the request already has for a parameter. */
    static Optional<String> given(WebRequest request, String param, boolean inBody) {
        if (!inBody || isForm(request)) {
            return Urls.fields(
                            inBody
                                    ? request.body().orElse("")
                                    : request.address().getRawQuery())
                    .stream()
                    .filter(field -> field.getKey().equals(param))
                    .map(Map.Entry::getValue)
                    .findFirst();
        }
        Object value = json(request);
        for (String key : param.split("\\.", -1)) {
            value = Json.members(value).get(key);
        }
        return Optional.ofNullable(value).map(Object::toString);
    }

    boolean isNumbered() {
        return kind == Kind.PAGE || kind == Kind.OFFSET;
    }

    long firstNumber() {
        return start.orElse(kind == Kind.PAGE ? 1L : 0L);
    }

    WebRequest first(WebRequest request) {
        return isNumbered() ? at(request, firstNumber()) : sized(request);
    }

    /** The request for a cursor, a page's number or an offset. */
    WebRequest at(WebRequest request, Object position) {
        return with(sized(request), param, position);
    }

    private WebRequest sized(WebRequest request) {
        return size.entrySet().stream()
                .findFirst()
                .map(own -> with(request, own.getKey(), own.getValue()))
                .orElse(request);
    }

    private WebRequest with(WebRequest request, String name, Object value) {
        if (!inBody) {
            return request.withAddress(Urls.withParameter(request.address(), name, List.of(value.toString())));
        }
        return request.withBody(
                isForm(request)
                        ? Urls.withField(request.body().orElse(""), name, List.of(value.toString()))
                        : Json.oneLine(withMember(json(request), name, value)));
    }

    private static Object withMember(@Nullable Object object, String path, Object value) {
        String[] keys = path.split("\\.", 2);
        return Json.with(
                object,
                keys[0],
                keys.length == 1 ? value : withMember(Json.members(object).get(keys[0]), keys[1], value));
    }

    /** The flag that the project names, or else one with a usual name. */
    Optional<Boolean> saysMore(Page page) {
        if (more.isEmpty()) {
            return page.more().map(Page.Found::value);
        }
        String flag = more.get();
        if (flag.equals(IGNORED)) {
            return Optional.empty();
        }
        return Optional.of(page.at(flag)
                .flatMap(Page::flag)
                .orElseThrow(() -> page.failure("has neither true nor false at " + Wording.quote(flag) + ".")
                        .inOption("paging.more")
                        .error()));
    }
}
