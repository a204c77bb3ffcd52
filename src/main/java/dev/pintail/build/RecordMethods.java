package dev.pintail.build;

import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;

/** The bodies that {@link java.lang.runtime.ObjectMethods} would give a record's equals, hashCode and toString. */
final class RecordMethods {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Type OBJECTS = Type.getType(Objects.class);
    private static final Type STRING = Type.getType(String.class);
    private static final Type BUILDER = Type.getType(StringBuilder.class);
    private static final int MULTIPLIER = 31;

    private final Type self;
    private final List<RecordComponentNode> components;
    private final GeneratorAdapter code;

    private RecordMethods(ClassNode record, MethodNode method) {
        this.self = Type.getObjectType(record.name);
        this.components = Objects.requireNonNullElse(record.recordComponents, List.of());
        this.code = new GeneratorAdapter(method, method.access, method.name, method.desc);
    }

    static void write(ClassNode record, MethodNode method) {
        method.instructions.clear();
        method.localVariables = null;
        RecordMethods body = new RecordMethods(record, method);
        switch (method.name) {
            case "equals" -> body.writeEquals();
            case "hashCode" -> body.writeHashCode();
            default -> body.writeToString();
        }
        body.code.returnValue();
    }

    /** Boxed, since the boxes compare, hash and print as a record does its primitives. */
    private void read(RecordComponentNode component) {
        Type type = Type.getType(component.descriptor);
        code.getField(self, component.name, type);
        code.valueOf(type);
    }

    private void writeEquals() {
        Label other = code.newLabel();
        code.loadArg(0);
        code.instanceOf(self);
        code.ifZCmp(GeneratorAdapter.EQ, other);
        for (RecordComponentNode component : components) {
            code.loadThis();
            read(component);
            code.loadArg(0);
            code.checkCast(self);
            read(component);
            code.invokeStatic(OBJECTS, new Method("equals", Type.BOOLEAN_TYPE, new Type[] {OBJECT, OBJECT}));
            code.ifZCmp(GeneratorAdapter.EQ, other);
        }
        code.push(true);
        code.returnValue();
        code.mark(other);
        code.visitFrame(
                Opcodes.F_NEW, 2, new Object[] {self.getInternalName(), OBJECT.getInternalName()}, 0, new Object[0]);
        code.push(false);
    }

    private void writeHashCode() {
        code.push(0);
        for (RecordComponentNode component : components) {
            code.push(MULTIPLIER);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            read(component);
            code.invokeStatic(OBJECTS, new Method("hashCode", Type.INT_TYPE, new Type[] {OBJECT}));
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
    }

    private void writeToString() {
        Method append = new Method("append", BUILDER, new Type[] {OBJECT});
        code.newInstance(BUILDER);
        code.dup();
        code.push(self.getInternalName().replaceFirst(".*[/$]\\d*", "") + "[");
        code.invokeConstructor(BUILDER, new Method("<init>", Type.VOID_TYPE, new Type[] {STRING}));
        for (int i = 0; i < components.size(); i++) {
            code.push((i == 0 ? "" : ", ") + components.get(i).name + "=");
            code.invokeVirtual(BUILDER, append);
            code.loadThis();
            read(components.get(i));
            code.invokeVirtual(BUILDER, append);
        }
        code.push("]");
        code.invokeVirtual(BUILDER, append);
        code.invokeVirtual(BUILDER, new Method("toString", STRING, new Type[0]));
    }
}
