// A struct is copied whole, and the copy's speed is used, which nothing has set.
#include "../case.h"

struct Body {
    float place, speed;
};

__global__ void create(Body *bodies) {
    bodies[threadIdx.x].place = threadIdx.x;
}

__global__ void move(const Body *bodies, float *places) {
    Body body = bodies[threadIdx.x];               // NOTE
    places[threadIdx.x] = body.place + body.speed; // BUG uninitialized-read
}

int main() {
    float *bodies = on_device(64), *places = on_device(32);
    create<<<1, 32>>>((Body *)bodies);
    move<<<1, 32>>>((Body *)bodies, places);
    return device_differs(places, 32, 1);
}
