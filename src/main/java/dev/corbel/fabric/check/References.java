package dev.corbel.fabric.check;

import dev.corbel.fabric.check.Symbol.Use;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.InterfaceMethodRefEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodHandleEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandleInfo;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * All that one class file needs from others. It is read from the file, so no list of it can go stale.
 *
 * @param types internal names
 */
public record References(Set<String> types, Set<Symbol> members) {
    public static References of(byte[] classFile) {
        ClassModel model = ClassFile.of().parse(classFile);
        References found = new References(new LinkedHashSet<>(), new LinkedHashSet<>());
        for (PoolEntry entry : model.constantPool()) {
            switch (entry) {
                case ClassEntry type -> found.addType(type.asSymbol());
                case Utf8Entry text -> Symbol.parse(text.stringValue()).ifPresent(found::add);
                case MethodHandleEntry handle ->
                    found.add(handle.reference(), handle.kind() == MethodHandleInfo.REF_invokeStatic);
                default -> {}
            }
        }
        model.fields().forEach(field -> found.addType(field.fieldTypeSymbol()));
        for (MethodModel method : model.methods()) {
            found.addTypes(method.methodTypeSymbol());
            method.code().ifPresent(code -> code.forEach(found::add));
        }
        return found;
    }

    private void add(CodeElement element) {
        switch (element) {
            case InvokeInstruction call -> add(call.method(), call.opcode() == Opcode.INVOKESTATIC);
            case FieldInstruction access ->
                add(access.field(), access.opcode() == Opcode.GETSTATIC || access.opcode() == Opcode.PUTSTATIC);
            // A lambda links to the one method of its interface, which no instruction names.
            case InvokeDynamicInstruction site
            when site.bootstrapMethod().owner().displayName().equals("LambdaMetafactory") ->
                add(new Symbol(
                        Use.INSTANCE_OF_INTERFACE,
                        internalName(site.typeSymbol().returnType()),
                        site.name().stringValue(),
                        ((MethodTypeDesc) site.bootstrapArgs().getFirst()).descriptorString()));
            default -> {}
        }
    }

    private void add(MemberRefEntry member, boolean isStatic) {
        if (member.owner().asSymbol().isArray()) {
            return;
        }
        Use use = member instanceof InterfaceMethodRefEntry
                ? (isStatic ? Use.STATIC_OF_INTERFACE : Use.INSTANCE_OF_INTERFACE)
                : (isStatic ? Use.STATIC : Use.INSTANCE);
        add(new Symbol(
                use,
                member.owner().asInternalName(),
                member.name().stringValue(),
                member.type().stringValue()));
    }

    private void add(Symbol symbol) {
        members.add(symbol);
        types.add(symbol.owner());
        if (symbol.isField()) {
            addType(ClassDesc.ofDescriptor(symbol.descriptor()));
        } else {
            addTypes(MethodTypeDesc.ofDescriptor(symbol.descriptor()));
        }
    }

    private void addTypes(MethodTypeDesc method) {
        method.parameterList().forEach(this::addType);
        addType(method.returnType());
    }

    private void addType(ClassDesc type) {
        if (type.isArray()) {
            addType(type.componentType());
        } else if (!type.isPrimitive()) {
            types.add(internalName(type));
        }
    }

    private static String internalName(ClassDesc type) {
        String descriptor = type.descriptorString();
        return descriptor.substring(1, descriptor.length() - 1);
    }
}
