#include "opencv.h"

#include <opencv2/imgproc.hpp>

double opencv_traced_area(const uint8_t *mask, int width, int height, double tolerance, int *points)
{
    cv::setNumThreads(0);
    std::vector<std::vector<cv::Point>> contours;
    std::vector<cv::Vec4i> tree;
    cv::findContours(cv::Mat(height, width, CV_8U, const_cast<uint8_t *>(mask)), contours, tree,
                     cv::RETR_CCOMP, cv::CHAIN_APPROX_SIMPLE);
    double area = 0;
    *points = 0;
    std::vector<cv::Point> simple;
    for (const std::vector<cv::Point> &contour : contours) {
        cv::approxPolyDP(contour, simple, tolerance, true);
        area -= cv::contourArea(simple, true);
        *points += static_cast<int>(simple.size());
    }
    return area;
}
