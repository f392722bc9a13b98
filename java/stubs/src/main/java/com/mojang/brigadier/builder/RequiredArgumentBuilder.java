package com.mojang.brigadier.builder;

import com.mojang.brigadier.arguments.ArgumentType;
import com.mojang.brigadier.suggestion.SuggestionProvider;

public class RequiredArgumentBuilder<S, T> extends ArgumentBuilder<S, RequiredArgumentBuilder<S, T>> {
    public final String name;
    public SuggestionProvider<S> suggestions;

    private RequiredArgumentBuilder(String name) {
        this.name = name;
    }

    public static <S, T> RequiredArgumentBuilder<S, T> argument(String name, ArgumentType<T> type) {
        return new RequiredArgumentBuilder<>(name);
    }

    public RequiredArgumentBuilder<S, T> suggests(SuggestionProvider<S> provider) {
        suggestions = provider;
        return this;
    }

    @Override
    protected RequiredArgumentBuilder<S, T> getThis() {
        return this;
    }
}
