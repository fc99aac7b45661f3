#pragma once

void number(int *values, int count);
