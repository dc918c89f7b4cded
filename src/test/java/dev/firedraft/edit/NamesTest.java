package dev.firedraft.edit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    @ParameterizedTest
    @CsvSource({
        "posts, postId",
        "menus, menuId",
        "lunchMenus, lunchMenuId",
        "lunch-menus, lunchMenuId",
        "skus, skuId",
        "SKUs, SKUId",
        "bureaus, bureauId",
        "status, statusId",
        "statuses, statusId",
        "campus, campusId",
        "campuses, campusId",
        "buses, busId",
        "warehouses, warehouseId",
        "courses, courseId",
        "addresses, addressId",
        "address, addressId",
        "aliases, aliasId",
        "analyses, analysisId",
        "analysis, analysisId",
        "categories, categoryId",
        "movies, movieId",
        "calories, calorieId",
        "ties, tieId",
        "cities, cityId",
        "series, seriesId",
        "news, newsId",
        "people, personId",
        "salesPeople, salesPersonId",
        "children, childId",
        "women, womanId",
        "specimen, specimenId",
        "quizzes, quizId",
        "sizes, sizeId",
        "caches, cacheId",
        "coaches, coachId",
        "boxes, boxId",
        "heroes, heroId",
        "shoes, shoeId",
        "shelves, shelfId",
        "archives, archiveId",
        "indices, indexId",
        "prices, priceId",
        "taxis, taxiId",
        "staff, staffId",
        "user_ids, user_idId",
        "v2s, v2Id"
    })
    void aWildcardIsNamedAfterOneDocument(String collection, String wildcard) {
        assertThat(Names.idOf(collection)).isEqualTo(wildcard);
    }
}
