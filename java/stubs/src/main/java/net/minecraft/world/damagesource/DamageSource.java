package net.minecraft.world.damagesource;

public class DamageSource {}
