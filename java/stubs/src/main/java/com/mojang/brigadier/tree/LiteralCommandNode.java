package com.mojang.brigadier.tree;

public class LiteralCommandNode<S> {}
