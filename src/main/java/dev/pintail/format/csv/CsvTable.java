package dev.pintail.format.csv;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.format.layout.ColumnSums.Depth;
import dev.pintail.format.layout.TableLayout;
import dev.pintail.format.layout.TotalLabels;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Files of delimited text that are read as one table, in one scan. A file of which only the start is known has its layout detected as
 * it is read, and the scan fails if the rows that it has given are not those that detection finds.
 */
public final class CsvTable implements TextTable {
    private final List<CsvFile> files;
    private final long size;
    private final AtomicReferenceArray<CsvFile> detected;
    private volatile @Nullable Diagnostic failure;
    private volatile @Nullable Depth likelyDepth;

    /** @param files with the same columns */
    public CsvTable(List<CsvFile> files) {
        this.files = List.copyOf(files);
        this.size = files.stream().mapToLong(file -> file.content().size()).sum();
        this.detected = new AtomicReferenceArray<>(files.stream()
                .map(file -> file.table().isPartial() ? null : file)
                .toArray(CsvFile[]::new));
    }

    /** The files, with the layouts known when the table was created. */
    public List<CsvFile> files() {
        return files;
    }

    @Override
    public boolean isPacked() {
        return files.stream().anyMatch(file -> file.content().isPacked());
    }

    @Override
    public boolean hasSeveralFiles() {
        return files.size() > 1;
    }

    @Override
    public int width() {
        return files.get(0).table().names().size();
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public boolean isSpeltWith(char delimiter) {
        return files.stream()
                .allMatch(file -> file.dialect().delimiter() == delimiter
                        && file.dialect().quote() == '"');
    }

    @Override
    public Optional<Diagnostic> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public CsvScan open(IntPredicate wanted) {
        return new CsvScan(files.size(), this::pass, size, width(), new CsvScan.Listener() {
            @Override
            public void ended(long received) {
                long stated = IntStream.range(0, files.size())
                        .mapToLong(index -> whole(index).table().receipt().rows())
                        .sum();
                Receipt.requireReceived(files.get(0).content().shown(), stated, received);
            }

            @Override
            public void failed(DiagnosticException problem) {
                failure = problem.diagnostics().get(0);
            }
        });
    }

    private CsvScan.FilePass pass(int index) {
        CsvFile known = detected.get(index);
        return known != null && isAsPlanned(index, known)
                ? new KnownPass(known)
                : new SpeculativePass(index, files.get(index), depth());
    }

    /** All columns are added up from the start if the first file seems to end in a total, which spares a second pass. */
    private Depth depth() {
        Depth known = likelyDepth;
        if (known == null) {
            boolean total = TotalLabels.mayEndInTotal(files.get(0).content());
            known = total ? Depth.ALL_COLUMNS : Depth.LEADING_COLUMNS;
            likelyDepth = known;
        }
        return known;
    }

    private boolean isAsPlanned(int index, CsvFile whole) {
        CsvFile planned = files.get(index);
        return Objects.equals(whole.dialect(), planned.dialect())
                && whole.table().startsLike(planned.table());
    }

    /** The file's layout as detected from all its lines. This takes a pass unless a scan has already read it. */
    private CsvFile whole(int index) {
        CsvFile known = detected.get(index);
        if (known == null) {
            CsvFile planned = files.get(index);
            known = CsvFile.detectAs(planned.content(), planned.readSettings(), planned.dialect(), planned.model());
            detected.set(index, known);
        }
        return known;
    }

    /** Empty if the file is not as its start had suggested. */
    public Optional<Receipt> receipt(int index) {
        try {
            CsvFile whole = whole(index);
            return isAsPlanned(index, whole) ? Optional.of(whole.table().receipt()) : Optional.empty();
        } catch (DiagnosticException reportedByAnExactPlan) {
            return Optional.empty();
        }
    }

    /** Reports the line of each of a file's rows, for as long as the receiver answers true. */
    public void lines(int index, LongPredicate receiver) {
        CsvFile file = whole(index);
        TableLayout table = file.table();
        long rows = table.receipt().rows();
        if (table.lastLine() - table.headerEnd() == rows) {
            // With a row on every line, the file need not be read again.
            for (long row = 1; row <= rows && receiver.test(table.headerEnd() + row); ) {
                row++;
            }
            return;
        }
        try (CsvScan scan = new CsvScan(1, unused -> new KnownPass(file), size, width())) {
            CsvScan.Cursor cursor = new CsvScan.Cursor();
            while (scan.next(cursor)) {
                for (int row = 0; row < cursor.chunk().rows(); row++) {
                    if (!receiver.test(cursor.chunk().line(row))) {
                        return;
                    }
                }
            }
        }
    }

    /** A pass over a file whose rows are known by their lines. */
    private static final class KnownPass implements CsvScan.FilePass {
        private final CsvFile file;
        private final CsvInput input;
        private long rows;

        KnownPass(CsvFile file) {
            this.file = file;
            this.input = file.input();
        }

        @Override
        public CsvInput input() {
            return input;
        }

        @Override
        public void select(CsvChunk chunk) {
            TableLayout table = file.table();
            table.select(chunk);
            rows += chunk.rows();
            if (chunk.endsFile && rows != table.receipt().rows()) {
                throw file.content().changed().error();
            }
        }

        @Override
        public RuntimeException unreadable(IOException e) {
            return file.dialect().encoding().unreadable(file.content(), e);
        }
    }

    /** A pass that hands on every record not yet known to be a total or the like, and checks that at the end. */
    private final class SpeculativePass extends LayoutScan {
        private final int index;
        private final CsvFile planned;
        private final Depth depth;
        private final BitSet withheld = new BitSet();
        private long rows;

        SpeculativePass(int index, CsvFile planned, Depth depth) {
            super(
                    planned.content(),
                    planned.readSettings(),
                    planned.dialect(),
                    planned.model(),
                    depth,
                    planned.table().names().size());
            this.index = index;
            this.planned = planned;
            this.depth = depth;
        }

        @Override
        public void select(CsvChunk chunk) {
            super.select(chunk);
            if (chunk.endsFile) {
                detected.set(index, detector.neededDepth().compareTo(depth) > 0 ? whole(index) : file());
                whole(index).table().select(chunk);
            } else {
                chunk.trim(planned.table().headerEnd(), Long.MAX_VALUE);
                withhold(chunk);
            }
            rows += chunk.rows();
            if (chunk.endsFile) {
                CsvFile whole = Objects.requireNonNull(detected.get(index));
                if (!isAsPlanned(index, whole)
                        || rows != whole.table().receipt().rows()
                        || withheld.stream().anyMatch(whole.table()::isRow)) {
                    throw planned.content()
                            .failure("is not as its first lines had suggested.")
                            .error();
                }
            }
        }

        private void withhold(CsvChunk chunk) {
            if (chunk.rows() > 0) {
                int from = Math.toIntExact(chunk.line(0));
                BitSet aside = detector.likelyAside(from, Math.toIntExact(chunk.line(chunk.rows() - 1) + 1));
                if (!aside.isEmpty()) {
                    aside.stream().forEach(line -> withheld.set(from + line));
                    chunk.retain(line -> !aside.get((int) line - from));
                }
            }
        }
    }
}
