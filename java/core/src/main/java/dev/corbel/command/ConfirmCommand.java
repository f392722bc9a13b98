package dev.corbel.command;

/** Runs the command that asked for it. That one has checked its own permission. */
final class ConfirmCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forEveryone("confirm");
    }

    @Override
    public void run(Call call) throws Refusal {
        call.confirmations()
                .take(call.sender())
                .orElseThrow(() -> new Refusal("confirm.nothing", Confirmations.PATIENCE.toSeconds()))
                .accept(call);
    }
}
