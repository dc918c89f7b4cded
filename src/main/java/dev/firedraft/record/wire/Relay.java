package dev.firedraft.record.wire;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorException;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Listens on loopback and copies every byte to an emulator and back. What it reads on the way can never change them. */
public final class Relay implements AutoCloseable {
    /** Traffic is gathered for this long before it is read, since waking the reader for each piece holds the app up. */
    private static final int GATHER_MILLIS = 20;

    /** How many pieces of traffic may wait to be read before the app is held up. */
    private static final int BACKLOG = 256;

    // One thread for each job, so that an answer is always read before the request that the app makes of it.
    private final EventLoopGroup thread =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("relay", true), NioIoHandler.newFactory());
    private final ExecutorService reader = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(BACKLOG),
            new DefaultThreadFactory("relay-reader", true),
            (reading, full) -> Uninterruptibles.putUninterruptibly(full.getQueue(), reading));
    /** Only the relay's thread uses it. */
    private final List<Runnable> gathered = new ArrayList<>();

    private final EmulatorAddress emulator;
    private final Exchanges exchanges;
    private final AtomicBoolean dropped = new AtomicBoolean();
    private final EmulatorAddress address;

    /** @param port 0 for any that is free */
    public Relay(EmulatorAddress emulator, int port, Consumer<Observed> observer) throws EmulatorException {
        this.emulator = emulator;
        exchanges = new Exchanges(observer);
        ChannelFuture bound = new ServerBootstrap()
                .group(thread)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel app) {
                        connect(app);
                    }
                })
                .bind("127.0.0.1", port)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new EmulatorException(
                    "Port " + port + " cannot be used: " + bound.cause().getMessage() + ". Choose another.");
        }
        address = new EmulatorAddress(
                "127.0.0.1", ((InetSocketAddress) bound.channel().localAddress()).getPort());
    }

    public EmulatorAddress address() {
        return address;
    }

    /** Whether a connection to the emulator has ended or failed since this was last asked. */
    public boolean hasDropped() {
        return dropped.getAndSet(false);
    }

    // Netty reports a failed close or write to the channel's own handler.
    @SuppressWarnings("FutureReturnValueIgnored")
    private void connect(SocketChannel app) {
        Sniffer tap = new Sniffer(exchanges);
        app.closeFuture().addListener(closed -> gather(tap::close));
        ChannelFuture connecting = new Bootstrap()
                .group(thread)
                .channel(NioSocketChannel.class)
                .handler(new Copier(app, later(tap::response)))
                .connect(emulator.host(), emulator.port());
        SocketChannel upstream = (SocketChannel) connecting.channel();
        upstream.closeFuture().addListener(closed -> dropped.set(true));
        app.pipeline().addLast(new Copier(upstream, later(tap::request)));
        connecting.addListener(done -> {
            if (done.isSuccess()) {
                app.config().setAutoRead(true);
            } else {
                app.close();
            }
        });
    }

    /** The app does not wait while its traffic is read. */
    private Consumer<ByteBuf> later(Consumer<ByteBuf> tap) {
        return bytes -> {
            ByteBuf copy = Unpooled.copiedBuffer(bytes);
            gather(() -> tap.accept(copy));
        };
    }

    // Closing hands over what a cancelled timer has left.
    @SuppressWarnings("FutureReturnValueIgnored")
    private void gather(Runnable reading) {
        if (gathered.isEmpty() && !thread.isShuttingDown()) {
            thread.schedule(this::handOver, GATHER_MILLIS, TimeUnit.MILLISECONDS);
        }
        gathered.add(reading);
        if (gathered.size() >= BACKLOG / 2) {
            handOver();
        }
    }

    private void handOver() {
        gathered.forEach(reader::execute);
        gathered.clear();
    }

    /** Returns once all that has passed is reported. */
    @Override
    public void close() {
        thread.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
        handOver();
        reader.shutdown();
        Uninterruptibles.awaitTerminationUninterruptibly(reader);
        exchanges.close();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private static final class Copier extends ChannelInboundHandlerAdapter {
        private final SocketChannel other;
        private final Consumer<ByteBuf> tap;

        Copier(SocketChannel other, Consumer<ByteBuf> tap) {
            this.other = other;
            this.tap = tap;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            ByteBuf bytes = (ByteBuf) message;
            try {
                other.write(bytes.retainedDuplicate());
                tap.accept(bytes);
            } finally {
                bytes.release();
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            other.flush();
        }

        /** A side that cannot keep up slows the other down, so nothing piles up here. */
        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            other.config().setAutoRead(context.channel().isWritable());
        }

        /** An app that has sent all it has may still wait for its answer. */
        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof ChannelInputShutdownEvent) {
                other.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(sent -> other.shutdownOutput());
            }
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            other.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }
    }
}
