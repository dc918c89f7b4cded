import static net.bytebuddy.matcher.ElementMatchers.isEquals;
import static net.bytebuddy.matcher.ElementMatchers.isFinal;
import static net.bytebuddy.matcher.ElementMatchers.isHashCode;

import java.io.File;
import java.io.IOException;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.build.EntryPoint;
import net.bytebuddy.build.Plugin;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.scaffold.inline.MethodNameTransformer;
import net.bytebuddy.implementation.EqualsMethod;
import net.bytebuddy.implementation.HashCodeMethod;

/**
 * Writes out the implicit equals and hashCode of every record in a folder of classes. The JVM otherwise assembles them
 * from method handles at each start, and runs them slowly until its optimising compiler has seen them.
 */
public final class PlainRecords implements Plugin {
    public static void main(String[] arguments) throws IOException {
        File classes = new File(arguments[0]);
        Plugin.Engine.Default.of(
                        EntryPoint.Default.REDEFINE,
                        ClassFileVersion.JAVA_V17,
                        MethodNameTransformer.Suffixing.withRandomSuffix())
                .with(ClassFileLocator.ForClassLoader.ofSystemLoader())
                .apply(classes, classes, new Plugin.Factory.Simple(new PlainRecords()));
    }

    @Override
    public boolean matches(TypeDescription type) {
        return type.isRecord();
    }

    /** The compiler marks the implicit methods final, which no written one here is. */
    @Override
    public DynamicType.Builder<?> apply(DynamicType.Builder<?> record, TypeDescription type, ClassFileLocator classes) {
        return record.method(isEquals().and(isFinal()))
                .intercept(EqualsMethod.isolated())
                .method(isHashCode().and(isFinal()))
                .intercept(HashCodeMethod.usingOffset(0));
    }

    @Override
    public void close() {}
}
