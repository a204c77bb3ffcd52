package dev.pintail.step.io.api;

import dev.pintail.connector.http.HttpSender;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import java.util.Map;
import java.util.Optional;

/** Fails a read whose paging has ended while the service shows that it has other records. */
final class LastPageCheck {
    private static final String PAGING = ReadApi.PAGING.name();

    private final ApiSource source;
    private final Paging paging;
    private final HttpSender sender;
    private final StatedTotal total;

    LastPageCheck(ApiSource source, HttpSender sender, StatedTotal total) {
        this.source = source;
        this.paging = source.paging();
        this.sender = sender;
        this.total = total;
    }

    void requireComplete(Page page, long pages, long records) {
        if (paging.kind() == Paging.Kind.NONE) {
            return;
        }
        Optional<String> sign = page.signOfMore();
        if (paging.more().isPresent()) {
            sign = paging.saysMore(page)
                    .filter(more -> more)
                    .map(more -> "says so at " + Wording.quote(paging.more().get()));
        } else if (paging.kind() != Paging.Kind.UNSET && total.isMet(records)) {
            sign = Optional.empty();
        }
        Optional<String> shortfall = total.shortfall(pages, records);
        if (paging.kind() == Paging.Kind.UNSET) {
            sign.or(() -> shortfall)
                    .or(() -> total.isMet(records) ? Optional.empty() : page.hintOfMore())
                    .ifPresent(reason -> {
                        throw proposing(
                                        page,
                                        "has more than the " + Wording.count(records, "record")
                                                + " of its first page: it " + reason + ".")
                                .withFix(new Fix("The first reply is all that I want", PAGING, Map.of("type", "none")))
                                .error();
                    });
            return;
        }
        sign.ifPresent(reason -> {
            throw proposing(page, "is not the last page, since it " + reason + ", but the paging finds no next one.")
                    .error();
        });
        String came = ", but " + Wording.count(records, "record") + " came, on " + Wording.count(pages, "page") + ".";
        if (total.hasChanged() && (paging.isNumbered() || shortfall.isPresent())) {
            throw Diagnostic.of(
                            Severity.UNREACHABLE,
                            "The total of " + sender.subject(source.request().address())
                                    + " changed while its pages were read, so records may be missing or doubled.")
                    .withHint(
                            "Try again, or ask for a period that has ended. If that number is no count of the records, set 'total' in the paging to none.")
                    .error();
        }
        shortfall.or(() -> total.excess(pages, records)).ifPresent(reason -> {
            throw Diagnostic.failed(sender.subject(source.request().address()) + " " + reason + came)
                    .withHint(
                            "Check the paging and its first page, and whether the service limits how far a list can be read. "
                                    + "If that number is no count of the records, set 'total' in the paging to none.")
                    .inOption(PAGING)
                    .error();
        });
        boolean byPath = paging.kind() == Paging.Kind.CURSOR || paging.kind() == Paging.Kind.NEXT_URL;
        if (byPath
                && pages == 1
                && page.at(paging.path()).isEmpty()
                && page.more().isEmpty()
                && !page.hasNextField()
                && !total.isMet(records)) {
            requireSpeltRight(page);
        }
    }

    /** A last page may lack the path. One that has nearly that path shows a typing mistake, which would hide all later pages. */
    private void requireSpeltRight(Page page) {
        NameSuggestions.to(paging.path(), page.paths())
                .filter(near -> Page.isSet(page.at(near).orElse(null)))
                .ifPresent(near -> {
                    throw page.failure("has nothing at " + Wording.quote(paging.path()) + ".")
                            .withHint("Did you mean " + Wording.quote(near) + "?")
                            .inOption("paging.path")
                            .error();
                });
    }

    private Diagnostic proposing(Page page, String predicate) {
        Map<String, Object> proposed = new PagingProposal(
                        page, source.request(), source.settings().records().orElse(""))
                .paging();
        return page.failure(predicate)
                .withHint("Set 'paging', probably to " + Json.oneLine(proposed)
                        + ". For the first reply alone, set it to {\"type\": \"none\"}.")
                .inOption(PAGING)
                .withFix(new Fix(PagingProposal.describe(proposed), PAGING, proposed));
    }
}
