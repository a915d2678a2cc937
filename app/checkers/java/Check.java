// Has javac analyse a project against one or two class paths, and prints what it reports, one JSON object a line.
// Each argument is a file that lists paths: the sources, the new class path and, optionally, the old class path.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.tools.*;

public class Check {
  static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  static final PrintWriter OUT = new PrintWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8));
  static final List<String> OPTIONS =
      List.of("-proc:none", "-implicit:none", "-Xlint:deprecation", "-Xmaxerrs", "100000", "-Xmaxwarns", "100000",
          "-Xdiags:verbose", "-XDshould-stop.ifError=FLOW");

  /** One analysis of the sources. No class file is written. */
  static class Side {
    final DiagnosticCollector<JavaFileObject> reported = new DiagnosticCollector<>();
    final Map<String, CompilationUnitTree> units = new HashMap<>();
    final JavacTask task;

    Side(List<File> sources, List<File> classes) throws IOException {
      StandardJavaFileManager files = JAVAC.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
      files.setLocation(StandardLocation.CLASS_PATH, classes);
      files.setLocation(StandardLocation.SOURCE_PATH, List.of());
      // Without this, javac starts a plugin that it finds on the class path, even under -proc:none.
      files.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
      task = (JavacTask) JAVAC.getTask(Writer.nullWriter(), files, reported, OPTIONS, null,
          files.getJavaFileObjectsFromFiles(sources));
      for (CompilationUnitTree unit : task.parse()) units.put(unit.getSourceFile().getName(), unit);
    }

    List<Diagnostic<? extends JavaFileObject>> problems() {
      return reported.getDiagnostics().stream()
          .filter(each -> each.getSource() != null && each.getPosition() >= 0)
          .filter(each -> each.getKind() == Diagnostic.Kind.ERROR || each.getCode().contains("has.been.deprecated"))
          .collect(Collectors.toList());
    }

    /** What the code at a problem names, then what its statement does, then the supertypes of its class. */
    String namesAt(Diagnostic<? extends JavaFileObject> problem) {
      CompilationUnitTree unit = units.get(problem.getSource().getName());
      if (unit == null) return "[]";
      Trees trees = Trees.instance(task);
      SourcePositions positions = trees.getSourcePositions();
      TreePath[] innermost = {new TreePath(unit)};
      new TreePathScanner<Void, Void>() {
        @Override
        public Void scan(Tree tree, Void unused) {
          if (tree == null || positions.getStartPosition(unit, tree) > problem.getStartPosition()) return null;
          if (positions.getEndPosition(unit, tree) < problem.getEndPosition()) return null;
          innermost[0] = new TreePath(getCurrentPath(), tree);
          return super.scan(tree, unused);
        }
      }.scan(innermost[0], null);
      Set<Element> elements = new LinkedHashSet<>();
      TreePathScanner<Void, Void> collect = new TreePathScanner<>() {
        @Override
        public Void scan(Tree tree, Void unused) {
          if (tree == null || tree instanceof StatementTree || tree instanceof MethodTree) return null;
          elements.add(trees.getElement(new TreePath(getCurrentPath(), tree)));
          return super.scan(tree, unused);
        }
      };
      Element exact = trees.getElement(innermost[0]);
      elements.add(exact);
      boolean isInStatement = true;
      for (TreePath path = innermost[0]; path.getParentPath() != null; path = path.getParentPath()) {
        if (isInStatement) elements.add(trees.getElement(path));
        if (isInStatement || path.getLeaf() instanceof ClassTree) collect.scan(path, null);
        isInStatement &= !(path.getLeaf() instanceof StatementTree || path.getLeaf() instanceof MethodTree);
      }
      return elements.stream().filter(Objects::nonNull).limit(30).map(each -> describe(each, each == exact))
          .filter(Objects::nonNull).collect(Collectors.joining(",", "[", "]"));
    }

    String describe(Element element, boolean isExact) {
      Element holder = element;
      while (holder != null && !(holder instanceof TypeElement || holder instanceof PackageElement))
        holder = holder.getEnclosingElement();
      if (holder == null || holder.asType().getKind() == javax.lang.model.type.TypeKind.ERROR) return null;
      boolean isPackage = holder instanceof PackageElement;
      if (isPackage && !isExact) return null;
      String binary = isPackage ? holder.toString() : task.getElements().getBinaryName((TypeElement) holder).toString();
      String member = element == holder || element.getKind() == ElementKind.CONSTRUCTOR ? "" : "." + element.getSimpleName();
      return String.format("{\"holder\":%s,\"name\":%s,\"isExact\":%b}",
          quoted(binary.replace('.', '/') + (isPackage ? "/" : ".class")), quoted(holder + member), isExact);
    }
  }

  static String quoted(String text) {
    return text.chars()
        .mapToObj(unit -> unit < 32 || unit == '"' || unit == '\\' ? String.format("\\u%04x", unit) : "" + (char) unit)
        .collect(Collectors.joining("", "\"", "\""));
  }

  static String keyOf(Diagnostic<? extends JavaFileObject> problem) {
    return problem.getSource().getName() + ":" + problem.getPosition() + ":" + problem.getCode();
  }

  static void print(Diagnostic<? extends JavaFileObject> problem, String code, String before, String after) {
    OUT.printf(Locale.ROOT, "{\"key\":%s,\"file\":%s,\"line\":%d,\"code\":%s,\"message\":%s,\"old\":%s,\"new\":%s}%n",
        quoted(keyOf(problem)), quoted(problem.getSource().getName()), problem.getLineNumber(), quoted(code),
        quoted(problem.getMessage(Locale.ROOT)), before, after);
  }

  static List<File> listedIn(String list) throws IOException {
    return Files.readAllLines(Path.of(list)).stream().map(File::new).collect(Collectors.toList());
  }

  public static void main(String[] arguments) throws IOException {
    List<File> sources = listedIn(arguments[0]);
    Side after = new Side(sources, listedIn(arguments[1]));
    // One file that does not parse would keep javac from analysing any.
    List<Diagnostic<? extends JavaFileObject>> unparsed = after.problems();
    for (var problem : unparsed)
      if (sources.remove(new File(problem.getSource().getName()))) print(problem, "syntax", "[]", "[]");
    if (!sources.isEmpty()) {
      if (!unparsed.isEmpty()) after = new Side(sources, listedIn(arguments[1]));
      after.task.analyze();
      Side before = arguments.length > 2 && !after.problems().isEmpty() ? new Side(sources, listedIn(arguments[2])) : null;
      Set<String> known = new HashSet<>();
      if (before != null) {
        before.task.analyze();
        before.problems().forEach(problem -> known.add(keyOf(problem)));
      }
      for (var problem : after.problems())
        if (known.add(keyOf(problem)))
          print(problem, problem.getCode(), before == null ? "[]" : before.namesAt(problem), after.namesAt(problem));
    }
    OUT.flush();
  }
}
