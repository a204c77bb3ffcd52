package dev.pintail.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns the compiled classes' lambdas and record methods into plain classes and methods. Java would link each when it is
 * first used, which takes a quarter of a small run's time, class archive or not.
 */
public final class Prelink {
    private final Map<String, ClassNode> classes = new TreeMap<>();
    private final Set<ClassNode> changed = new LinkedHashSet<>();

    private Prelink() {}

    /** Takes the folder of the classes. Those that it has been through before stay as they are. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Prelink prelink = new Prelink();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                prelink.classes.put(type.name, type);
            }
        }
        for (ClassNode stale :
                prelink.classes.values().stream().filter(prelink::isStale).toList()) {
            Files.delete(folder.resolve(stale.name + ".class"));
        }
        prelink.classes.values().forEach(prelink::link);
        for (ClassNode type : prelink.changed) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            Files.write(folder.resolve(type.name + ".class"), writer.toByteArray());
        }
    }

    /** Whether it was made for a class that has since been compiled anew, or removed. */
    private boolean isStale(ClassNode type) {
        ClassNode nest = type.nestHostClass == null ? null : classes.get(type.nestHostClass);
        return type.name.contains(LambdaClass.MARK)
                && (nest == null || nest.nestMembers == null || !nest.nestMembers.contains(type.name));
    }

    private void link(ClassNode host) {
        int lambdas = 0;
        for (MethodNode method : host.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof InvokeDynamicInsnNode call
                        && call.bsm.getName().equals("metafactory")) {
                    ClassNode lambda = LambdaClass.of(host, ++lambdas, call);
                    method.instructions.set(
                            call,
                            new MethodInsnNode(Opcodes.INVOKESTATIC, lambda.name, LambdaClass.FACTORY, call.desc));
                    ClassNode nest = Objects.requireNonNull(classes.get(lambda.nestHostClass));
                    nest.visitNestMember(lambda.name);
                    changed.addAll(List.of(host, nest, lambda));
                } else if (instruction instanceof InvokeDynamicInsnNode call
                        && call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")) {
                    RecordMethods.write(host, method);
                    changed.add(host);
                }
            }
        }
    }
}
