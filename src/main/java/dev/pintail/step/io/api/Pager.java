package dev.pintail.step.io.api;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.http.HttpSender;
import dev.pintail.connector.http.WebReply;
import dev.pintail.connector.http.WebRequest;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/** Fetches one page after another into a file of records, and fails unless it can tell that it has them all, once each. */
final class Pager {
    private static final int MOST_PAGES = 100_000;
    private static final int MOST_EMPTY_PAGES = 200;
    private static final long MOST_BYTES = WebRequest.LARGEST_FILE;
    private static final String PAGING = ReadApi.PAGING.name();

    /** How services refuse a page after their last. */
    private static final Set<Integer> PAST_THE_END = Set.of(400, 404, 416, 422);

    private final ApiSource source;
    private final Paging paging;
    private final Function<HttpSender.Timing, HttpSender> senders;
    private final HttpSender sender;
    private final Path pageFile;
    private final RecordsFile recordsFile;
    private final StatedTotal total;
    private final NextPage nextPage;
    private final LastPageCheck lastPage;

    /** Digests, so that memory does not grow with the size of a page or a cursor. */
    private final Set<UUID> seenRequests = new HashSet<>();

    private final Map<UUID, Long> seenPages = new HashMap<>();
    private Optional<WebRequest> next;
    private boolean looksAtPageZero;
    private boolean resumable = true;
    private PageSummary previous = new PageSummary();
    private Set<String> firstPaths = Set.of();
    private long pages;
    private long records;
    private int emptyInARow;

    Pager(ApiSource source, Function<HttpSender.Timing, HttpSender> senders, Path pageFile, RecordsFile recordsFile) {
        this.source = source;
        this.paging = source.paging();
        this.senders = senders;
        this.sender = senders.apply(source.timing());
        this.pageFile = pageFile;
        this.recordsFile = recordsFile;
        this.total = new StatedTotal(paging);
        this.nextPage = new NextPage(source, sender, total);
        this.lastPage = new LastPageCheck(source, sender, total);
        this.next = Optional.of(paging.first(source.request()));
        isNew(next.orElseThrow());
    }

    boolean isDone() {
        return next.isEmpty() && !looksAtPageZero;
    }

    /** Whether the last failure has changed nothing, so that the same page can be asked for again. */
    boolean isResumable() {
        return resumable;
    }

    long pages() {
        return pages;
    }

    long records() {
        return records;
    }

    /** Makes one request. */
    void advance() {
        if (looksAtPageZero) {
            requireNoPageZero();
            looksAtPageZero = false;
            return;
        }
        Optional<Page> page = fetch();
        if (page.isEmpty()) {
            next = Optional.empty();
            return;
        }
        resumable = false;
        accept(page.get());
        resumable = true;
    }

    /** Empty if the service refuses a page after its last. */
    private Optional<Page> fetch() {
        WebRequest request = next.orElseThrow();
        boolean mayHaveEnded = paging.isNumbered() && total.mayBeMet(records);
        for (int attempt = 1; ; attempt++) {
            WebReply reply = DiagnosticException.placing(
                    problem -> problem.withPrefix(pages == 0 ? "" : "On page " + Wording.number(pages + 1) + ": "),
                    () -> sender.send(request, pageFile, mayHaveEnded ? PAST_THE_END : Set.of()));
            try {
                return PAST_THE_END.contains(reply.status()) ? Optional.empty() : Optional.of(page(reply, pages + 1));
            } catch (DiagnosticException e) {
                if (e.diagnostics().get(0).severity() != Severity.UNREACHABLE
                        || !sender.waitsForRetry(request.address(), attempt)) {
                    throw e;
                }
            }
        }
    }

    private Page page(WebReply reply, long number) {
        String shown = source.shown() + (number == 1 ? "" : ", page " + Wording.number(number));
        Page page = new Page(reply, new DataFile(pageFile, shown), source.settings());
        ReportedErrors.refuse(page);
        return page;
    }

    private void accept(Page page) {
        PageSummary summary = new PageSummary();
        long before = recordsFile.bytes();
        // Stored columns or an earlier page show that 'records' is right.
        boolean known = pages == 0 ? source.hasColumns() : firstPaths.containsAll(page.paths());
        if (!known || !page.omitsEmptyList()) {
            recordsFile.append(page, summary);
        } else if (pages == 0) {
            recordsFile.truncate(0);
        }
        Long earlier = summary.count() == 0 ? null : seenPages.putIfAbsent(summary.fingerprint(), pages + 1);
        if (earlier != null && paging.isNumbered() && total.mayBeMet(records)) {
            recordsFile.truncate(before);
            next = Optional.empty();
            return;
        } else if (earlier != null) {
            throw page.failure("has the same records as page " + Wording.number(earlier) + ".")
                    .withHint(ignoredParameter())
                    .inOption(PAGING)
                    .error();
        }
        int overlap = summary.overlapWith(previous);
        if (overlap > 0) {
            throw page.failure("starts with the " + (overlap == 1 ? "record" : Wording.count(overlap, "record"))
                            + " that the page before it ends with.")
                    .withHint(
                            "If records were added meanwhile, try again. Else check the paging's 'start' and its cursor, or follow the service's links.")
                    .inOption(PAGING)
                    .error();
        }
        firstPaths = pages == 0 ? Set.copyOf(page.paths()) : firstPaths;
        total.note(page, pages == 0, summary.count());
        pages++;
        records += summary.count();
        previous = summary.count() == 0 ? previous : summary;
        emptyInARow = summary.count() == 0 ? emptyInARow + 1 : 0;
        // Solr ends with an empty page that repeats its cursor.
        boolean repeatsAtEnd = summary.count() == 0 && total.isMet(records);
        next = nextPage.after(page, summary.count(), pages, records)
                .filter(request -> !repeatsAtEnd || !seenRequests.contains(fingerprint(request)));
        if (next.isEmpty()) {
            lastPage.requireComplete(page, pages, records);
            looksAtPageZero =
                    paging.kind() == Paging.Kind.PAGE && paging.start().isEmpty() && !total.isMet(records);
        } else if (!isNew(next.get())) {
            throw page.failure("repeats the " + (paging.kind() == Paging.Kind.CURSOR ? "cursor" : "link")
                            + " of an earlier page, so the pages would never end.")
                    .withHint(ignoredParameter())
                    .inOption(PAGING)
                    .error();
        } else if (pages >= MOST_PAGES || recordsFile.bytes() > MOST_BYTES) {
            throw page.failure("is past the limit of " + Wording.count(MOST_PAGES, "page") + " and "
                            + (MOST_BYTES >> 30) + " GB.")
                    .withHint("Ask for larger pages, or for fewer records.")
                    .error();
        } else if (emptyInARow >= MOST_EMPTY_PAGES) {
            throw page.failure(
                            "is the last of " + MOST_EMPTY_PAGES + " empty pages in a row, and still names a next one.")
                    .inOption(PAGING)
                    .error();
        }
    }

    private String ignoredParameter() {
        if (paging.param().isEmpty()) {
            return "The service's links go round in a circle. Try again later.";
        }
        return "The service may ignore " + Wording.quote(paging.param()) + ". Check that name in its documentation"
                + (source.request().body().isPresent() ? ", and whether 'in' must be body or query." : ".");
    }

    /** Some services count pages from 0, and nothing else would show that the first is missing. */
    private void requireNoPageZero() {
        PageSummary summary = new PageSummary();
        try {
            HttpSender brief = senders.apply(new HttpSender.Timing(source.timeout(), Duration.ZERO));
            page(brief.send(paging.at(source.request(), 0L), pageFile), 0).records(summary::add);
        } catch (DiagnosticException thereIsNone) {
            return;
        }
        if (summary.count() > 0 && !seenPages.containsKey(summary.fingerprint())) {
            resumable = false;
            throw Diagnostic.failed(sender.subject(source.request().address())
                            + " has other records on a page 0. Do its pages start there?")
                    .withHint("Set 'start' in the paging to 0 if they do, and else to 1.")
                    .inOption("paging.start")
                    .error();
        }
    }

    private boolean isNew(WebRequest request) {
        return seenRequests.add(fingerprint(request));
    }

    private static UUID fingerprint(WebRequest request) {
        return PageSummary.fingerprint(request.address() + "\n" + request.body());
    }
}
