// What the sanitizers need to know of libraries that were built without them.

#ifdef __SANITIZE_ADDRESS__

/// A graphics driver that is unloaded would lose its name, and its last pointers.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}

extern "C" const char* __lsan_default_suppressions() {
    return "leak:libdbus-1.so\n";
}

#endif

// ThreadSanitizer cannot see the locks inside Qt. The program hands work to other
// threads through Qt in two ways, and these stand in front of both to tell the sanitizer of the order.
#ifdef __SANITIZE_THREAD__

#include <QCoreApplication>
#include <QThreadPool>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

namespace {

char queuedCalls;

struct Receiver : QObject {
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::MetaCall || event->type() == QEvent::User)
            __tsan_acquire(&queuedCalls);
        return false;
    }
};

/// Either thread may let go of a call last, by a count that Qt keeps. This makes it the receiver's.
struct Keeper : QEvent {
    explicit Keeper(QtPrivate::QSlotObjectBase* kept) : QEvent(User), call(kept) { call->ref(); }
    ~Keeper() override { call->destroyIfLastRef(); }

    QtPrivate::QSlotObjectBase* call;
};

void watchQueuedCalls() {
    static Receiver receiver;
    QCoreApplication::instance()->installEventFilter(&receiver);
}

class Task : public QRunnable {
public:
    Task(QThreadPool* pool, std::function<void()> work) : pool_(pool), work_(std::move(work)) {}

    void run() override {
        __tsan_acquire(this);
        std::exchange(work_, {})();
        __tsan_release(pool_);
    }

private:
    QThreadPool* pool_;
    std::function<void()> work_;
};

template <class Function>
Function* inQt(const char* symbol) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(watchQueuedCalls)

bool QMetaObject::invokeMethodImpl(QObject* object, QtPrivate::QSlotObjectBase* slot, Qt::ConnectionType type,
                                   void* result) {
    static const auto invoke = inQt<decltype(invokeMethodImpl)>(
        "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");
    auto* keeper = new Keeper(slot);
    __tsan_release(&queuedCalls);
    const bool isInvoked = invoke(object, slot, type, result);
    QCoreApplication::postEvent(QCoreApplication::instance(), keeper);
    return isInvoked;
}

void QThreadPool::start(std::function<void()> functionToRun, int priority) {
    auto* task = new Task(this, std::move(functionToRun));
    __tsan_release(task);
    start(task, priority);
}

// By its symbol, since defining a virtual destructor would bring the class's whole table here.
void destroyPool(QThreadPool* pool) asm("_ZN11QThreadPoolD1Ev");
void destroyPool(QThreadPool* pool) {
    inQt<decltype(destroyPool)>("_ZN11QThreadPoolD1Ev")(pool);
    __tsan_acquire(pool);
}

extern "C" const char* __tsan_default_suppressions() {
    return "called_from_lib:libQt6Core.so\n"
           "called_from_lib:libQt6Gui.so\n"
           "called_from_lib:libQt6XcbQpa.so\n"
           "called_from_lib:libglib-2.0.so\n"
           "called_from_lib:libxcb.so\n"
           "called_from_lib:libfreetype.so\n"
           "called_from_lib:libfontconfig.so\n"
           "called_from_lib:libtbb.so\n"
           "called_from_lib:libopencv_core.so\n"
           "called_from_lib:libopencv_imgproc.so\n"
           "mutex:libX11.so\n"
           "mutex:nptl_deallocate_tsd\n" // OpenCV's, as a thread ends.
           "mutex:libGLX_mesa.so\n"
           "race:tzset_internal\n";
}

#endif
