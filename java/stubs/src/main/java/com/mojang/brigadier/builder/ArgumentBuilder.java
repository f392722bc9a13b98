package com.mojang.brigadier.builder;

import com.mojang.brigadier.Command;

public abstract class ArgumentBuilder<S, T extends ArgumentBuilder<S, T>> {
    public Command<S> command;
    public ArgumentBuilder<S, ?> next;

    protected abstract T getThis();

    public T then(ArgumentBuilder<S, ?> argument) {
        next = argument;
        return getThis();
    }

    public T executes(Command<S> command) {
        this.command = command;
        return getThis();
    }
}
