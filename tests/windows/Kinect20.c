/* A stand-in for Microsoft's Kinect20.dll: just enough COM for body frames.
 *
 * It loops over the file named by FAKE_KINECT_POSES (frames of 25 x 3 float32) at 30 Hz, and
 * prints its count of live references when the sensor is closed. Slot numbers follow pykinect2.
 */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

typedef struct { void **methods; int tracked; } Object;
typedef struct { int type; float x, y, z; int state; } Joint;

static void *methods[7][24];
static Object sensor = {methods[0]}, source = {methods[1]}, reader = {methods[2]},
              arrival = {methods[3]}, reference = {methods[4]}, frame = {methods[5]},
              person = {methods[6], 1}, nobody = {methods[6], 0};
static float poses[4096][25][3];
static long pose_count, frame_number, references;

static HRESULT lend(Object *object, Object **out) { references++; *out = object; return S_OK; }
static ULONG add_ref(Object *self) { return ++references; }
static ULONG release(Object *self) { return --references; }
static HRESULT nothing(Object *self) { return S_OK; }

static HRESULT close_sensor(Object *self) {
    fprintf(stderr, "stand-in: closed with %ld reference(s) held\n", references);
    fflush(stderr);
    return S_OK;
}
static HRESULT is_available(Object *self, BOOLEAN *out) { *out = TRUE; return S_OK; }
static HRESULT get_source(Object *self, Object **out) { return lend(&source, out); }
static HRESULT open_reader(Object *self, Object **out) { return lend(&reader, out); }
static HRESULT get_reference(Object *self, Object **out) { return lend(&reference, out); }
static HRESULT acquire(Object *self, Object **out) { return lend(&frame, out); }

static HRESULT subscribe(Object *self, int *out) {
    HANDLE timer = CreateWaitableTimerW(NULL, FALSE, NULL);
    LARGE_INTEGER now = {.QuadPart = -1};
    SetWaitableTimer(timer, &now, 33, NULL, NULL, FALSE);
    *out = (int)(INT_PTR)timer;
    return S_OK;
}
static HRESULT get_arrival(Object *self, int handle, Object **out) {
    return ++frame_number % 100 ? lend(&arrival, out) : E_PENDING;
}
static HRESULT get_bodies(Object *self, UINT capacity, Object **slots) {
    for (UINT slot = 0; slot < capacity; slot++) lend(slot == 4 ? &person : &nobody, slots + slot);
    return S_OK;
}
static HRESULT get_floor(Object *self, float *out) { out[1] = 1; out[3] = 0.9f; return S_OK; }
static HRESULT get_time(Object *self, INT64 *out) { *out = frame_number * 333333LL; return S_OK; }
static HRESULT is_tracked(Object *self, BOOLEAN *out) { *out = self->tracked; return S_OK; }
static HRESULT get_id(Object *self, UINT64 *out) { *out = 72057594037928243ULL; return S_OK; }
static HRESULT get_joints(Object *self, UINT capacity, Joint *out) {
    for (int joint = 0; joint < 25; joint++) {
        float *at = poses[frame_number % pose_count][joint];
        out[joint] = (Joint){joint, at[0], at[1], at[2], 2};
    }
    return S_OK;
}

__declspec(dllexport) HRESULT GetDefaultKinectSensor(Object **out) {
    FILE *file = fopen(getenv("FAKE_KINECT_POSES"), "rb");
    if (!file) return E_FAIL;
    pose_count = fread(poses, sizeof poses[0], 4096, file);
    fclose(file);
    for (int kind = 0; kind < 7; kind++)
        for (int slot = 0; slot < 24; slot++)
            methods[kind][slot] = slot == 1 ? (void *)add_ref : slot == 2 ? (void *)release : nothing;
    sensor.methods[7] = close_sensor, sensor.methods[9] = is_available, sensor.methods[12] = get_source;
    source.methods[8] = open_reader;
    reader.methods[3] = subscribe, reader.methods[5] = get_arrival;
    arrival.methods[3] = get_reference;
    reference.methods[3] = acquire;
    frame.methods[3] = get_bodies, frame.methods[4] = get_floor, frame.methods[5] = get_time;
    person.methods[3] = get_joints, person.methods[14] = get_id, person.methods[15] = is_tracked;
    return lend(&sensor, out);
}
