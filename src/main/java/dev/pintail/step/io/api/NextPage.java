package dev.pintail.step.io.api;

import dev.pintail.connector.http.HttpSender;
import dev.pintail.connector.http.Urls;
import dev.pintail.connector.http.WebRequest;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.json.JsonReply;
import java.net.URI;
import java.util.Optional;

/** Works out the request for the page that follows another. */
final class NextPage {
    private static final String PAGING = ReadApi.PAGING.name();

    private final ApiSource source;
    private final Paging paging;
    private final HttpSender sender;
    private final StatedTotal total;
    private boolean hadLink;

    NextPage(ApiSource source, HttpSender sender, StatedTotal total) {
        this.source = source;
        this.paging = source.paging();
        this.sender = sender;
        this.total = total;
    }

    /** Empty after the last page. The counts of pages and records include this page. */
    Optional<WebRequest> after(Page page, long onPage, long pages, long records) {
        Optional<WebRequest> request = following(page, onPage, pages, records);
        hadLink |= page.link().isPresent();
        return request;
    }

    private Optional<WebRequest> following(Page page, long onPage, long pages, long records) {
        Optional<Boolean> more = paging.saysMore(page);
        boolean linked = paging.kind() == Paging.Kind.LINK || paging.kind() == Paging.Kind.NEXT_URL;
        if (more.equals(Optional.of(false)) && (!linked || paging.more().isPresent())) {
            return Optional.empty();
        }
        return switch (paging.kind()) {
            case NONE, UNSET -> Optional.empty();
            case LINK -> page.link().map(link -> linked(page, link));
            case NEXT_URL ->
                atPath(page).map(link -> {
                    if (!(link instanceof String text) || !text.matches("(?s).*[/?].*")) {
                        throw page.failure("has no address at " + Wording.quote(paging.path()) + ".")
                                .withHint("If that is a token, use the paging 'cursor'.")
                                .inOption(PAGING)
                                .error();
                    }
                    return linked(page, text);
                });
            case CURSOR -> atPath(page).map(cursor -> paging.at(source.request(), cursor));
            case PAGE, OFFSET -> {
                if (!more.orElseGet(() -> goesOn(page, onPage, pages, records))) {
                    yield Optional.empty();
                } else if (onPage == 0 && paging.kind() == Paging.Kind.OFFSET) {
                    throw page.failure("is empty and says that there is more, but gives no offset to go on from.")
                            .withHint("Follow its next address, if it has one.")
                            .inOption(PAGING)
                            .error();
                }
                yield Optional.of(paging.at(
                        source.request(),
                        paging.firstNumber() + (paging.kind() == Paging.Kind.PAGE ? pages : records)));
            }
        };
    }

    /** A short page is not the end, since a service may send fewer records than it is asked for. */
    private boolean goesOn(Page page, long onPage, long pages, long records) {
        if (page.link().isPresent() || page.next().isPresent()) {
            return onPage > 0 || !total.isMet(records);
        } else if (onPage == 0) {
            // A page that a filter has emptied may stand before others.
            return paging.kind() == Paging.Kind.PAGE && total.hasPagesAfter(pages);
        }
        return !hadLink && !page.hasNextField() && !total.isMet(records) && !total.isLastPage(pages, records);
    }

    private Optional<Object> atPath(Page page) {
        Optional<Object> value = page.at(paging.path()).filter(Page::isSet);
        if (value.filter(own -> own instanceof JsonReply.Container || own instanceof Boolean)
                .isPresent()) {
            throw page.failure("has no text or number at " + Wording.quote(paging.path()) + ".")
                    .inOption("paging.path")
                    .error();
        }
        return value;
    }

    private WebRequest linked(Page page, String link) {
        URI address = sender.follow(page.address(), link);
        if (!sender.trusts(address)
                && Urls.server(address).equals(Urls.server(source.request().address()))) {
            // Without the login, the same server might answer with only what is public.
            throw Diagnostic.invalid(sender.subject(page.address()) + " has its next page at " + Urls.shown(address)
                            + ", which the connection does not cover.")
                    .withHint("Shorten the connection's address to " + Urls.server(address) + ".")
                    .inOption(ReadApi.CONNECTION.name())
                    .error();
        }
        return source.request().withAddress(address);
    }
}
