package com.mojang.brigadier.suggestion;

import java.util.ArrayList;
import java.util.List;

public class Suggestions {
    public final List<String> lines = new ArrayList<>();
}
