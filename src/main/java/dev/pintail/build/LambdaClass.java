package dev.pintail.build;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** The class that {@link java.lang.invoke.LambdaMetafactory} would make for a lambda or a method reference. */
final class LambdaClass {
    /** The static method that takes the captured values, and gives the lambda. */
    static final String FACTORY = "capturing";

    static final String MARK = "$$Lambda";

    private static final String ONLY = "ONLY";
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Map<String, Type> UNBOXED = Map.of(
            "java.lang.Boolean", Type.BOOLEAN_TYPE,
            "java.lang.Character", Type.CHAR_TYPE,
            "java.lang.Byte", Type.BYTE_TYPE,
            "java.lang.Short", Type.SHORT_TYPE,
            "java.lang.Integer", Type.INT_TYPE,
            "java.lang.Long", Type.LONG_TYPE,
            "java.lang.Float", Type.FLOAT_TYPE,
            "java.lang.Double", Type.DOUBLE_TYPE);

    private final ClassNode node = new ClassNode();
    private final Type self;
    private final Type[] captured;
    private final Method constructor;

    private LambdaClass(String name, InvokeDynamicInsnNode call) {
        this.self = Type.getObjectType(name);
        this.captured = Type.getArgumentTypes(call.desc);
        this.constructor = new Method("<init>", Type.VOID_TYPE, captured);
    }

    static ClassNode of(ClassNode host, int number, InvokeDynamicInsnNode call) {
        LambdaClass lambda = new LambdaClass(host.name + MARK + number, call);
        lambda.node.visit(
                host.version,
                Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC,
                lambda.self.getInternalName(),
                null,
                OBJECT.getInternalName(),
                new String[] {Type.getReturnType(call.desc).getInternalName()});
        lambda.node.visitNestHost(Objects.requireNonNullElse(host.nestHostClass, host.name));
        lambda.addConstructor();
        lambda.addFactory(call.desc);
        lambda.addCall(call.name, (Type) call.bsmArgs[0], (Handle) call.bsmArgs[1], (Type) call.bsmArgs[2]);
        return lambda.node;
    }

    private GeneratorAdapter method(int access, Method method) {
        return new GeneratorAdapter(access, method, null, null, node);
    }

    private void addConstructor() {
        GeneratorAdapter code = method(Opcodes.ACC_PRIVATE, constructor);
        code.loadThis();
        code.invokeConstructor(OBJECT, new Method("<init>", "()V"));
        for (int i = 0; i < captured.length; i++) {
            node.visitField(
                    Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, "value" + i, captured[i].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(i);
            code.putField(self, "value" + i, captured[i]);
        }
        code.returnValue();
    }

    /** A lambda that captures nothing is one object, as Java would have it. */
    private void addFactory(String descriptor) {
        GeneratorAdapter factory = method(Opcodes.ACC_STATIC, new Method(FACTORY, descriptor));
        GeneratorAdapter making =
                captured.length > 0 ? factory : method(Opcodes.ACC_STATIC, new Method("<clinit>", "()V"));
        making.newInstance(self);
        making.dup();
        making.loadArgs();
        making.invokeConstructor(self, constructor);
        if (captured.length == 0) {
            node.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, ONLY, self.getDescriptor(), null, null);
            making.putStatic(self, ONLY, self);
            making.returnValue();
            factory.getStatic(self, ONLY, self);
        }
        factory.returnValue();
    }

    /** @param stated the types that the erased ones stand for here */
    private void addCall(String name, Type erased, Handle target, Type stated) {
        GeneratorAdapter code = method(Opcodes.ACC_PUBLIC, new Method(name, erased.getDescriptor()));
        Type owner = Type.getObjectType(target.getOwner());
        Type result = Type.getReturnType(target.getDesc());
        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        int opcode = target.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            code.newInstance(owner);
            code.dup();
            opcode = Opcodes.INVOKESPECIAL;
            result = owner;
        } else if (target.getTag() == Opcodes.H_INVOKESTATIC) {
            opcode = Opcodes.INVOKESTATIC;
        } else {
            wanted.add(0, owner);
        }
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(self, "value" + i, captured[i]);
        }
        for (int i = 0; i < erased.getArgumentCount(); i++) {
            code.loadArg(i);
            convert(code, erased.getArgumentTypes()[i], stated.getArgumentTypes()[i]);
            convert(code, stated.getArgumentTypes()[i], wanted.get(captured.length + i));
        }
        code.visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        if (!erased.getReturnType().equals(Type.VOID_TYPE)) {
            convert(code, result, erased.getReturnType());
        }
        code.returnValue();
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        boolean fromPrimitive = from.getSort() < Type.ARRAY;
        if (to.getSort() < Type.ARRAY) {
            Type primitive = fromPrimitive ? from : UNBOXED.getOrDefault(from.getClassName(), to);
            if (!fromPrimitive) {
                code.unbox(primitive);
            }
            code.cast(primitive, to);
        } else if (fromPrimitive) {
            code.valueOf(from);
        } else if (!from.equals(to)) {
            code.checkCast(to);
        }
    }
}
