import com.sun.source.util.JavacTask;
import java.util.*;
import java.util.jar.*;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;
import javax.tools.ToolProvider;

/** Prints what javac sees in each class of a jar, inherited members too. Each line is `has` or `demands`, a symbol and a fact. */
public class Members {
  static Types types;

  static String simple(TypeMirror type) {
    return types.erasure(type).toString().replaceAll(".*[.$]", "");
  }

  static void printSupertypes(TypeElement owner, TypeMirror type) {
    for (TypeMirror base : types.directSupertypes(type)) {
      System.out.println("has\t" + owner + "\t" + simple(base));
      printSupertypes(owner, base);
    }
  }

  static void print(TypeElement type, Elements elements) {
    printSupertypes(type, type.asType());
    for (Element member : elements.getAllMembers(type)) {
      Set<Modifier> modifiers = member.getModifiers();
      if (!modifiers.contains(Modifier.PUBLIC) && !modifiers.contains(Modifier.PROTECTED)) continue;
      String symbol = type + "." + member.getSimpleName();
      if (member instanceof ExecutableElement method) {
        symbol += method.getParameters().stream().map(each -> simple(each.asType())).collect(Collectors.joining(", ", "(", ")"));
        if (modifiers.contains(Modifier.ABSTRACT)) System.out.println("demands\t" + symbol + "\tabstract");
        for (TypeMirror thrown : method.getThrownTypes()) System.out.println("demands\t" + symbol + "\t" + simple(thrown));
      }
      System.out.println("has\t" + symbol + "\t");
      if (member instanceof TypeElement inner && inner.getEnclosingElement() == type) print(inner, elements);
    }
  }

  public static void main(String[] arguments) throws Exception {
    var options = List.of("-classpath", arguments[0]);
    var task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, diagnostic -> {}, options, null, null);
    types = task.getTypes();
    for (JarEntry entry : Collections.list(new JarFile(arguments[0]).entries())) {
      if (!entry.getName().matches("[\\w/]+\\.class")) continue;
      TypeElement type = task.getElements().getTypeElement(entry.getName().replace(".class", "").replace('/', '.'));
      if (type != null && type.getModifiers().contains(Modifier.PUBLIC)) print(type, task.getElements());
    }
  }
}
