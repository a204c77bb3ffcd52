package dev.pintail.step.option;

/** Lines of code, which are taken as they are. */
public record SourceCodeType(String language) implements OptionType<String> {
    @Override
    public String read(Object stored, ReadContext context) {
        return BasicType.text(this, stored);
    }

    @Override
    public String describe() {
        return language;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
