// A Java class as its API shows it, from its source or from its class file. Types go by their simple names.

export interface JavaMember {
  /** A method's has its erased parameters: `put(Object, int[])`. A constructor has its class's name. */
  name: string;
  kind: 'field' | 'method' | 'constructor';
  line: number;
  /** With those that are only implied, such as `public` in an interface. */
  flags: string[];
  /** Erased. */
  type: string;
  /** Its whole signature, where that has type arguments. */
  generic: string | null;
  exceptions: string[];
  deprecated: boolean;
}

export interface JavaType {
  name: string;
  kind: 'class' | 'interface' | 'enum' | 'annotation';
  line: number;
  flags: string[];
  deprecated: boolean;
  typeParameters: number;
  /** As written in source; in full for a class file. */
  supertypes: string[];
  members: JavaMember[];
  /** Empty for a class file, whose nested classes have files of their own. */
  nested: JavaType[];
}

export interface JavaOutline {
  imports: string[];
  types: JavaType[];
}
