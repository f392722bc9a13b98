package dev.corbel.contract;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test of a suite a server of its own. */
public abstract class Contract<D extends Driver> {
    Path folder;
    D game;
    Stage stage;

    Contract() {}

    /** A driver whose server has not been started. */
    protected abstract D newDriver(Path folder);

    /** Before the server starts. */
    void fillFolder() throws IOException {}

    /** Once it has started. */
    void setScene() {
        stage.layFloor();
    }

    @BeforeEach
    final void startServer(@TempDir Path temporary) throws IOException {
        boolean isUnicodeSafe = System.getProperty("sun.jnu.encoding", "").equals("UTF-8");
        folder = temporary.resolve(isUnicodeSafe ? "a server's földer" : "a server's folder");
        fillFolder();
        game = newDriver(folder);
        stage = new Stage(game);
        stage.start();
        setScene();
    }

    @AfterEach
    final void stopServer() {
        game.stop();
    }

    final Path config() {
        return folder.resolve("config/corbel.json");
    }
}
